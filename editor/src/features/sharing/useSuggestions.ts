import { useEffect, useState } from "react";
import { type Recipients, sharing } from "../../api/access/sharing";
import { search } from "../../ui/searching";
import { useLoaded } from "../../ui/useLoaded";

const PAUSE_MS = 120;
const LONGEST_QUERY = 320;
const NOBODY: Recipients = { people: [], groups: [] };

/**
 * Gives the people and the groups that match what is typed. Until the server answers, its last
 * answer is narrowed here, so that Enter never takes someone who no longer matches.
 */
export function useSuggestions(typed: string) {
  const [asked, setAsked] = useState("");
  useEffect(() => {
    const timer = setTimeout(setAsked, PAUSE_MS, typed.trim().slice(0, LONGEST_QUERY));
    return () => clearTimeout(timer);
  }, [typed]);
  const [loaded, retry] = useLoaded(["recipients", asked], async () =>
    asked ? sharing.suggest(asked) : NOBODY,
  );
  const { people, groups } = loaded.state === "ready" && typed.trim() ? loaded.value : NOBODY;
  const matches = (...texts: string[]) => search([texts], typed, () => texts).length > 0;
  return {
    people: people.filter(({ name, email }) => matches(name, email)),
    groups: groups.filter(({ name }) => matches(name)),
    loaded,
    retry,
  };
}
