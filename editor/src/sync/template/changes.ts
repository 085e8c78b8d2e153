/** A change of look that was made in this browser, and what it does to a look. */

import type { AppliedTemplate, TemplateRequest, Value } from "../../api/templates";
import { mergeText } from "../../ui/text/mergeText";

/** A text that is typed has a `base`: what it was typed over. It is merged from there. */
export interface FieldChange {
  kind: "field";
  key: string;
  label: string;
  value: string;
  base?: string;
  /** The template under which it was typed. */
  template: string;
}

export type Change =
  | FieldChange
  | { kind: "parameter"; key: string; value: Value | null; base?: string }
  | { kind: "template"; key: string }
  | { kind: "reset"; key: "" };

export const isSameTarget = (one: Change, other: Change) =>
  one.kind === other.kind && one.key === other.key;

/** Tidies the spaces and the lines of a field, as the server does. */
export const squeezed = (text: string) =>
  text
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trim();

/** Returns the text that the change is about, as it stands in `look`, if it is about a text. */
export function textIn(look: AppliedTemplate, change: Change): string | undefined {
  const { kind, key } = change;
  const parameter = look.parameters[key];
  if (kind === "parameter") return typeof parameter === "string" ? parameter : undefined;
  if (kind !== "field" || (key !== "title" && change.template !== look.template)) return undefined;
  return look.fields.find((field) => field.key === key)?.value;
}

/**
 * Returns the change as if it had been typed over `look`, with what others typed since its base.
 */
export function rebased(change: Change, look: AppliedTemplate): Change {
  const base = textIn(look, change);
  if (!("base" in change) || change.base === undefined || base === undefined) return change;
  const merged = mergeText(change.base, String(change.value), base);
  return { ...change, base, value: change.kind === "field" ? squeezed(merged) : merged };
}

export function withChange(look: AppliedTemplate, given: Change): AppliedTemplate {
  const change = rebased(given, look);
  const { kind, key } = change;
  if (kind === "parameter" && change.value !== null) {
    return { ...look, parameters: { ...look.parameters, [key]: change.value } };
  }
  if (kind !== "field" || textIn(look, change) === undefined) return look;
  const { value } = change;
  return {
    ...look,
    fields: look.fields.map((field) => (field.key === key ? { ...field, value } : field)),
  };
}

/**
 * Gives each stored change its base. The first release stored fields with no base. They were typed
 * over the look stored with them.
 */
export function withBases(changes: Change[], stored: AppliedTemplate | null): Change[] {
  let look = stored;
  return changes.map((change) => {
    const lacksBase = change.kind === "field" && change.base === undefined;
    const based = look && lacksBase ? { ...change, base: textIn(look, change) } : change;
    look &&= withChange(look, based);
    return based;
  });
}

/**
 * Gives the request that makes a change. The server refuses a typed text if its base is no longer
 * what the document holds.
 */
export function requestFor(change: Change): TemplateRequest {
  const { kind, key } = change;
  if (kind === "template") return { template: key };
  if (kind === "reset") return { reset: true };
  const expected = change.base === undefined ? {} : { [key]: change.base };
  return kind === "field"
    ? { fields: { [key]: change.value }, expected: { fields: expected } }
    : { set: { [key]: change.value }, expected: { set: expected } };
}
