/** Those whom one is about to add, and the reading of a typed or pasted list of them. */

export type Recipient =
  | { kind: "person"; email: string; name: string; disabled?: boolean }
  | { kind: "group"; id: string; name: string }
  /** Words that are no address. They may be a group's name. */
  | { kind: "words"; name: string };

/** What a box of recipients holds: its chips, and what is being typed after them. */
export interface Draft {
  chosen: Recipient[];
  typed: string;
}

export const EMPTY_DRAFT: Draft = { chosen: [], typed: "" };

const PART = String.raw`[^\s@<>,;:"()[\]]+`;
const ADDRESS = new RegExp(`${PART}@${PART}`, "g");
const BRACKETED = /<([^<>]*)>/g;
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g;

export function keyOf(recipient: Recipient): string {
  if (recipient.kind === "person") return `person ${recipient.email}`;
  return recipient.kind === "group" ? `group ${recipient.id}` : `words ${recipient.name}`;
}

/** Keeps the first of those who are the same. */
export const unique = (all: Recipient[]) =>
  all.filter((one, at) => all.findIndex((other) => keyOf(other) === keyOf(one)) === at);

/** Lists the chips, and then what is typed. */
export const recipientsOf = ({ chosen, typed }: Draft) => unique([...chosen, ...readList(typed)]);

/**
 * Reads addresses, alone or as `Name <address>`, apart by commas, semicolons, spaces or lines.
 * Where a list has semicolons, a comma may stand in a name, as in `Doe, Jane <jane@example.org>`.
 */
export function readList(text: string): Recipient[] {
  const clean = text.replace(INVISIBLE, "");
  const entries = split(clean, ";\r\n").flatMap((entry) => {
    const isOneName = clean.includes(";") && entry.match(/</g)?.length === 1;
    return isOneName && addressesIn(entry).length === 1 ? [entry] : split(entry, ",");
  });
  return unique(entries.flatMap(readEntry));
}

/** Splits at these characters, except between a pair of quotation marks. */
function split(text: string, separators: string): string[] {
  return text.match(new RegExp(`(?:"[^"\\r\\n]*"|[^${separators}])+`, "g")) ?? [];
}

function readEntry(entry: string): Recipient[] {
  const emails = addressesIn(entry);
  const name = entry.trim();
  if (emails.length === 0) return name ? [{ kind: "words", name }] : [];
  // The pasted name is not shown: it may be anyone's, and the address decides.
  return emails.map((email) => ({ kind: "person", email, name: email }));
}

/** A quoted name in front of an address in brackets is no address, even if it looks like one. */
function addressesIn(entry: string): string[] {
  const unnamed = entry.replace(/"[^"]*"\s*(?=<)/g, " ").replace(BRACKETED, " $1 ");
  const found = unnamed.match(ADDRESS) ?? [];
  return [...new Set(found.map((email) => email.replace(/^'+|['.]+$/g, "").toLowerCase()))];
}
