import type { Notice } from "../../../api/types";
import { type Entry, isUnderWay } from "../entries";

/** These tell of work that was not done, so "nothing to change" would not be true beside them. */
const UNFINISHED: Notice["code"][] = ["limit_reached", "sections_kept"];

/** The others only state a result. */
export const isWarning = (code: Notice["code"]) => code !== "no_change" && code !== "occurrences";

/** Gives the notices that still hold, now that the run has ended as it has. */
export function noticesOf(answer: Entry): Notice[] {
  const { notices, status, unchanged } = answer;
  if (isUnderWay(answer)) return [];
  // The others tell of changes that were then given up.
  if (status !== "complete" && unchanged)
    return notices.filter(({ code }) => code === "budget_low");
  const isWhole = status === "complete" && !notices.some(({ code }) => UNFINISHED.includes(code));
  return notices.filter(({ code }) => isWhole || code !== "no_change");
}
