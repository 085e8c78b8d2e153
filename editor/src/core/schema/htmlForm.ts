/**
 * How nodes and marks are written as HTML and read back, for the page and the clipboard.
 * Our own HTML names its type and carries every attribute, so a copy loses nothing.
 */

import type { ParseRule } from "@tiptap/pm/model";
import {
  type Attributes,
  setAttributes,
  soundAttributes,
  type TypeDeclaration,
} from "../../sync/declaration";

/** A tag, its HTML attributes and its children, as ProseMirror's serializer takes them. */
export type Markup = [tag: string, attributes?: Attributes, ...children: (Markup | string | 0)[]];

/** Reads attributes from an element made elsewhere; false if it is not this type after all. */
type Reader = (element: HTMLElement) => Attributes | false;

export interface HtmlForm {
  /** `attrs` holds only valid attributes, with defaults filled in. */
  write(attrs: Attributes): Markup;
  /** What other programs write for this type, by CSS selector. */
  foreign?: Record<string, Reader | null>;
  /** Inline styles that mean this mark, such as "font-style=italic". */
  styles?: string[];
}

export function writeHtml(name: string, type: TypeDeclaration, form: HtmlForm, attrs: Attributes) {
  const sound = soundAttributes(type, attrs);
  const markup = form.write(sound);
  const isSet = Object.keys(sound).some((key) => sound[key] !== type.attrs?.[key]?.default);
  const carried = isSet ? JSON.stringify(setAttributes(type, sound)) : null;
  markup[1] = { ...markup[1], "data-type": name, "data-attrs": carried };
  return markup;
}

export function readingRules(name: string, type: TypeDeclaration, form: HtmlForm): ParseRule[] {
  const preserveWhitespace = type.content === "text*" ? "full" : undefined;
  const rule = (tag: string, read: Reader | null, priority: number): ParseRule => ({
    tag,
    priority,
    preserveWhitespace,
    getAttrs(element: HTMLElement) {
      const given = read?.(element) ?? {};
      return given && setAttributes(type, given);
    },
  });
  return [
    rule(`[data-type="${name}"]`, carriedAttributes, 100),
    ...Object.entries(form.foreign ?? {}).map(([tag, read]) => rule(tag, read, 50)),
    ...(form.styles ?? []).map((style) => ({ style })),
  ];
}

export function defaultsOf(type: TypeDeclaration): Attributes {
  const attributes = Object.entries(type.attrs ?? {});
  return Object.fromEntries(attributes.map(([name, each]) => [name, each.default]));
}

function carriedAttributes(element: HTMLElement): Attributes | false {
  try {
    return { ...JSON.parse(element.dataset.attrs ?? "{}") };
  } catch {
    return false; // Another program uses the same names: the foreign rules read its element.
  }
}
