import type { NodeConfig } from "@tiptap/core";
import { language } from "../../i18n/language";
import type { Attributes, NodeName } from "../../sync/declaration";
import { words } from "../words";
import type { HtmlForm, Markup } from "./htmlForm";
import { linkTarget } from "./linkTarget";
import { PRINTED_LABELS } from "./printedLabels";

export interface NodeForm extends HtmlForm {
  /** How the node behaves under the keys. Its structure comes from the declaration. */
  traits?: Partial<NodeConfig>;
  tableRole?: string;
  /** What a node without content gives when it is copied or quoted as plain text. */
  text?: (attrs: Attributes) => string;
}

const DEFINING = { defining: true };
const VERBATIM = { code: true, defining: true };
const ISOLATING = { isolating: true };

const list = (tag: string): NodeForm => ({
  write: ({ tight, start }) => [tag, { start, "data-loose": tight ? null : "" }, 0],
});

const cell = (tag: string, tableRole: string): NodeForm => ({
  write: ({ colspan, rowspan, align }) => [tag, { colspan, rowspan, "data-align": align }, 0],
  foreign: {
    [tag]: (element) => ({
      colspan: (element as HTMLTableCellElement).colSpan,
      rowspan: (element as HTMLTableCellElement).rowSpan,
      align: element.getAttribute("align") ?? element.style.textAlign,
    }),
  },
  traits: ISOLATING,
  tableRole,
});

/** Makes a node without content that shows as the text it stands for. */
const source = (tag: string, text: (attrs: Attributes) => string): NodeForm => ({
  write: (attrs) => [tag, {}, text(attrs)],
  text,
});

function callout({ kind }: Attributes): Markup {
  const name = (kind as string).toLowerCase();
  const labels = new Map(Object.entries(PRINTED_LABELS[language.get()].callouts));
  return ["div", { role: "note", "data-kind": name, "data-label": labels.get(name) ?? kind }, 0];
}

export const NODE_FORMS: Record<Exclude<NodeName, "doc" | "text">, NodeForm> = {
  paragraph: { write: () => ["p", {}, 0], foreign: { p: null } },
  heading: {
    write: ({ level }) => [`h${level}`, {}, 0],
    foreign: { "h1, h2, h3, h4, h5, h6": (heading) => ({ level: Number(heading.tagName[1]) }) },
    traits: DEFINING,
  },
  blockquote: {
    write: () => ["blockquote", {}, 0],
    foreign: { blockquote: null },
    traits: DEFINING,
  },
  callout: { write: callout, traits: DEFINING },
  bulletList: { ...list("ul"), foreign: { ul: null } },
  orderedList: {
    ...list("ol"),
    foreign: { ol: (ol) => ({ start: (ol as HTMLOListElement).start }) },
  },
  taskList: list("ul"),
  listItem: { write: () => ["li", {}, 0], foreign: { li: null }, traits: DEFINING },
  taskItem: { write: () => ["li", {}, 0], traits: DEFINING },
  codeBlock: {
    write: () => ["pre", {}, ["code", {}, 0]],
    foreign: {
      pre: (pre) => ({
        language: /\blanguage-(\S+)/.exec(pre.querySelector("code")?.className ?? "")?.[1],
      }),
    },
    traits: VERBATIM,
  },
  htmlBlock: { write: () => ["pre", { spellcheck: "false" }, ["code", {}, 0]], traits: VERBATIM },
  frontMatter: {
    write: () => ["pre", {}, ["code", {}, 0]],
    traits: { ...VERBATIM, ...ISOLATING, atom: true, selectable: false },
  },
  blockMath: source("div", ({ latex }) => `$$\n${latex}\n$$`),
  horizontalRule: { write: () => ["hr"], foreign: { hr: null } },
  pageBreak: { write: () => ["div", { "data-label": words().nodes.pageBreak }] },
  tableOfContents: { write: () => ["nav"] },
  table: {
    write: () => ["table", {}, ["tbody", {}, 0]],
    foreign: { table: null },
    traits: ISOLATING,
    tableRole: "table",
  },
  tableRow: { write: () => ["tr", {}, 0], foreign: { tr: null }, tableRole: "row" },
  tableCell: cell("td", "cell"),
  tableHeader: cell("th", "header_cell"),
  footnoteDefinition: {
    write: ({ label }) => ["div", { "data-label": label }, 0],
    traits: { ...DEFINING, ...ISOLATING },
  },
  linkDefinition: source(
    "div",
    ({ label, href, title }) => `[${label}]: ${href}${title ? ` "${title}"` : ""}`,
  ),
  hardBreak: {
    // Pasting ignores a bare <br> at the end of a block.
    write: () => ["span", {}, ["br"]],
    foreign: { br: null },
    traits: { selectable: false, linebreakReplacement: true },
    text: () => "\n",
  },
  softBreak: { ...source("span", () => " "), traits: { selectable: false } },
  image: {
    write: (attrs) => ["img", attrs],
    foreign: {
      "img[src]": (image) => ({
        src: image.getAttribute("src"),
        alt: image.getAttribute("alt"),
        title: image.title || null,
        width: Number(image.getAttribute("width")),
      }),
    },
    traits: { draggable: true },
    text: ({ alt }) => alt as string,
  },
  inlineMath: source("span", ({ latex, display }) => (display ? `$$${latex}$$` : `$${latex}$`)),
  footnoteReference: {
    write: ({ label }) => ["sup", {}, label as string],
    text: ({ label }) => `[^${label}]`,
  },
  htmlInline: source("span", ({ html }) => html as string),
  emptyLink: {
    write: ({ href, title }) => ["a", { ...linkTarget(href as string), title: title ?? href }, "↗"],
  },
};
