/** What the forms of blocks and of words are called, where a change of formatting is told. */

import type { Form } from "../../api/schema";
import type { ExcerptWords } from "./strings/excerpt";

/** Gives an attribute as text, or "" if it has its default. */
export const attribute = ({ attrs }: Form, name: string) => String(attrs?.[name] ?? "");

export const named = (names: Record<string, string>, key: string) =>
  Object.hasOwn(names, key) ? names[key] : undefined;

export function calloutName(callout: Form, words: ExcerptWords): string {
  const kind = attribute(callout, "kind") || "NOTE";
  return named(words.callouts, kind.toUpperCase()) ?? kind;
}

/** Gives the title of a link or an image in quotation marks, or "" if it has none. */
export const titleOf = (form: Form, words: ExcerptWords) =>
  attribute(form, "title") && words.quoted(attribute(form, "title"));

function formName(form: Form, words: ExcerptWords): string {
  const { type, attrs = {} } = form;
  if (type === "heading") return words.heading(Number(attrs.level ?? 1));
  if (type === "taskItem") return attrs.checked ? words.done : words.toDo;
  if (type === "footnoteDefinition") return words.note(attribute(form, "label") || "1");
  const parts = [
    named(words.forms, type) ?? words.other,
    type === "callout" && calloutName(form, words),
    attrs.start !== undefined && words.from(Number(attrs.start)),
    attrs.tight === false && words.spaced,
    attrs.colwidth !== undefined && words.sized,
    named(words.aligned, attribute(form, "align")),
    attribute(form, "language"),
    attribute(form, "meta"),
    attribute(form, "href"),
    titleOf(form, words),
  ];
  return parts.filter(Boolean).join(" ");
}

export const formNames = (forms: Form[] | undefined, words: ExcerptWords) =>
  (forms ?? []).map((form) => formName(form, words)).join(", ") || words.plain;
