import type { MarkConfig } from "@tiptap/core";
import type { Mark } from "@tiptap/pm/model";
import { declaration, type MarkName } from "../../sync/declaration";
import { type HtmlForm, type Markup, writeHtml } from "./htmlForm";
import { linkTarget } from "./linkTarget";

type MarkForm = HtmlForm & { traits?: Partial<MarkConfig> };

const tagged = (tag: string, ...synonyms: string[]): MarkForm => ({
  write: () => [tag, {}, 0],
  foreign: Object.fromEntries([tag, ...synonyms].map((each) => [each, null])),
});

const CLOSED = { inclusive: false, keepOnSplit: false };

export const MARK_FORMS: Record<MarkName, MarkForm> = {
  link: {
    write: ({ href, title }) => ["a", { ...linkTarget(href as string), title }, 0],
    foreign: { "a[href]": (a) => ({ href: a.getAttribute("href"), title: a.title || null }) },
    traits: CLOSED,
  },
  bold: {
    ...tagged("strong"),
    // Google Docs wraps a whole copy in a <b> that is not bold.
    foreign: { strong: null, b: (b) => b.style.fontWeight !== "normal" && {} },
    styles: ["font-weight=bold", "font-weight=700"],
  },
  italic: { ...tagged("em", "i"), styles: ["font-style=italic"] },
  strike: tagged("s", "del", "strike"),
  underline: tagged("u"),
  highlight: tagged("mark"),
  subscript: tagged("sub"),
  superscript: tagged("sup"),
  code: { ...tagged("code"), traits: { code: true, exitable: true, keepOnSplit: false } },
  anchor: { write: () => ["span", {}, 0], traits: CLOSED },
};

export function markHtml({ type, attrs }: Mark): Markup {
  const name = type.name as MarkName;
  return writeHtml(name, declaration.marks[name], MARK_FORMS[name], attrs);
}
