import type { Reader } from "../../api/reviewing";

/**
 * Gives what follows the @ in a mention of this person. A name that two people have gives way to
 * the address.
 */
export const handleOf = (person: Reader, people: Reader[]) =>
  `@${people.filter(({ name }) => name === person.name).length > 1 ? person.email : person.name}`;

/** Cuts a text into pieces, of which the odd ones are mentions. */
export function splitAtMentions(text: string, people: Reader[]): string[] {
  if (people.length === 0) return [text];
  const handles = people
    .map((person) => handleOf(person, people).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .sort((one, other) => other.length - one.length);
  return text.split(new RegExp(`(?<![\\p{L}\\d])(${handles.join("|")})(?![\\p{L}\\d])`, "u"));
}

export function mentionedIn(text: string, people: Reader[]): string[] {
  const handles = splitAtMentions(text, people).filter((_, at) => at % 2);
  return people.filter((person) => handles.includes(handleOf(person, people))).map(({ id }) => id);
}
