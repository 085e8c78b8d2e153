/** Says truthfully whether a document is saved, from what is known of its connection. */

import { mayComment, mayWrite, type Role } from "../api/types";
import type { Stop } from "./protocol";

export type SaveState = "connecting" | "saved" | "saving" | "offline" | "failing" | "stopped";

/** The state of the changes that travel by request, and not by the socket. */
export type RequestState = Extract<SaveState, "saved" | "saving" | "failing">;

/** The state of the suggestions typed here. It is null while the person edits. */
export type SuggestionState = RequestState | "opening" | null;

export interface SyncStatus {
  save: SaveState;
  /** The document has arrived once, so there is something to show. */
  loaded: boolean;
  unsaved: boolean;
  textFailing: boolean;
  role: Role;
  /** What is typed goes into the document; or else into a suggestion. */
  writable: boolean;
  suggesting: boolean;
  stop: Stop | "crashed" | null;
}

/** What is known of the exchange with the server. */
export interface ExchangeFacts {
  link: "connecting" | "online" | "offline";
  role: Role;
  stop: Stop | null;
  loaded: boolean;
  /** Something was sent, or waits to be, and the server has not acknowledged it. */
  unsaved: boolean;
  /** The server has said that it cannot write to its disk. */
  diskFailing: boolean;
}

/** What the page adds to that. */
export interface PageFacts {
  requests: RequestState;
  suggestions: SuggestionState;
  isBroken: boolean;
}

/** Says whether this person may accept and reject: an editor may, even while suggesting. */
export const maySettle = ({ role, stop }: SyncStatus) => mayWrite(role) && !stop;

/** Gives the state of the text alone. */
export function textState({ link, role, stop, unsaved, diskFailing }: ExchangeFacts): SaveState {
  if (stop) return unsaved ? "failing" : "stopped";
  if (link !== "online") return diskFailing ? "failing" : link;
  if (!unsaved) return "saved";
  return diskFailing || !mayWrite(role) ? "failing" : "saving";
}

/** Gives the state of the text together with the changes that travel by request. */
export function saveState(exchange: ExchangeFacts, { requests }: PageFacts): SaveState {
  const text = textState(exchange);
  if (requests === "saved") return text;
  if (text === "stopped") return "failing";
  return text === "saved" || text === "saving" ? requests : text;
}

export function statusOf(exchange: ExchangeFacts, page: PageFacts): SyncStatus {
  const { role } = exchange;
  const { suggestions } = page;
  const stop = exchange.stop ?? (page.isBroken ? "crashed" : null);
  const ofDocument = stop === "crashed" ? "stopped" : saveState(exchange, page);
  const ofSuggestions = suggestions === "opening" ? "connecting" : suggestions;
  return {
    save: ofDocument === "saved" ? (ofSuggestions ?? "saved") : ofDocument,
    loaded: exchange.loaded,
    unsaved: exchange.unsaved || page.requests !== "saved",
    textFailing: textState(exchange) === "failing",
    role,
    writable: mayWrite(role) && !stop && suggestions === null,
    suggesting: mayComment(role) && !stop && suggestions !== null && suggestions !== "opening",
    stop,
  };
}

const isCalm = ({ save, loaded, writable, suggesting }: SyncStatus) =>
  loaded && (writable || suggesting) && (save === "saved" || save === "saving");

/**
 * Says whether two statuses differ by no more than the "saving" and "saved" that each key brings.
 */
export function isSameStanding(one: SyncStatus, other: SyncStatus): boolean {
  const hasSameRights = one.writable === other.writable && one.role === other.role;
  return hasSameRights && isCalm(one) && isCalm(other);
}
