/** A change as formatted text. It holds no address that is followed or fetched. */

import { ArrowRight, Image, Square, SquareCheck } from "lucide-react";
import { createElement, Fragment, memo, type ReactNode } from "react";
import type { ExcerptNode, Form } from "../../api/schema";
import { useBilingual } from "../../i18n/language";
import { Address, Folded } from "./Folded";
import { attribute, calloutName, formNames, named, titleOf } from "./formNames";
import { type ExcerptWords, excerptWords } from "./strings/excerpt";
import "./excerpt.css";

type Op = ExcerptNode["op"];

/** What a node inherits from those around it. */
interface Within {
  words: ExcerptWords;
  /** Set inside a block that is removed or added whole. */
  op?: Op;
  parent?: string;
  columns?: number;
}

const MARK_TAGS: Record<string, string> = {
  bold: "b",
  italic: "i",
  strike: "s",
  underline: "u",
  highlight: "mark",
  subscript: "sub",
  superscript: "sup",
  code: "code",
};
const LISTS = ["bulletList", "orderedList", "taskList"];
const SIBLINGS_AT_FIRST = 100;

/** It is not drawn again with each word of a later answer. */
export const Excerpt = memo(function Excerpt({ nodes }: { nodes: ExcerptNode[] }) {
  const words = useBilingual(excerptWords);
  return <div className="excerpt">{blocks(nodes, { words })}</div>;
});

/** The children are spread, so that their order is their identity. */
const inOrder = (children: ReactNode[]) => createElement(Fragment, null, ...children);

function blocks(nodes: ExcerptNode[], within: Within): ReactNode {
  const drawn = (some: ExcerptNode[]) => inOrder(some.map((node) => block(node, within)));
  const rest = nodes.slice(SIBLINGS_AT_FIRST);
  const count = rest.filter(({ type }) => type !== "gap").length;
  if (count === 0) return drawn(nodes);
  return (
    <>
      {drawn(nodes.slice(0, SIBLINGS_AT_FIRST))}
      <Folded
        folded={(button) => leftOut(button, within)}
        label={within.words.more(count)}
        whole={() => drawn(rest)}
      />
    </>
  );
}

function withOp(op: Op, children: ReactNode): ReactNode {
  if (op === "removed") return <del>{children}</del>;
  return op === "added" ? <ins>{children}</ins> : children;
}

function block(node: ExcerptNode, around: Within): ReactNode {
  const { words } = around;
  const { type, content = [] } = node;
  const op = around.op ?? (node.op === "restyled" ? undefined : node.op);
  const within = { ...around, op, parent: type };
  const label = (text: ReactNode) => <p className="excerpt-label">{withOp(op, text)}</p>;
  switch (type) {
    case "paragraph":
    case "heading": {
      const level = type === "heading" ? attribute(node, "level") || "1" : undefined;
      if (content.length > 0) return <p data-level={level}>{line(content, within)}</p>;
      return op && !around.columns ? label(words.emptyLine) : null;
    }
    case "codeBlock":
    case "htmlBlock":
    case "frontMatter": {
      const fence = `${attribute(node, "language")} ${attribute(node, "meta")}`.trim();
      return (
        <>
          {op && fence && label(fence)}
          {type === "frontMatter" && label(words.leaves.frontMatter)}
          <pre>{line(content, within)}</pre>
        </>
      );
    }
    case "blockMath":
      return <pre>{withOp(op, attribute(node, "latex"))}</pre>;
    case "blockquote":
    case "callout":
    case "footnoteDefinition":
      return (
        <blockquote>
          {type === "callout" && label(calloutName(node, words))}
          {type === "footnoteDefinition" && label(words.note(attribute(node, "label") || "1"))}
          {blocks(content, within)}
        </blockquote>
      );
    case "bulletList":
    case "taskList":
      return <ul>{blocks(content, within)}</ul>;
    case "orderedList":
      return <ol>{blocks(content, within)}</ol>;
    case "listItem":
    case "taskItem":
      return (
        <li value={node.number} data-op={node.op}>
          {type === "taskItem" && <TaskBox isDone={Boolean(node.attrs?.checked)} words={words} />}
          {blocks(content, within)}
        </li>
      );
    case "table": {
      const columns = Math.max(1, ...content.map((row) => row.content?.length ?? 0));
      return (
        <table>
          <tbody>{blocks(content, { ...within, columns })}</tbody>
        </table>
      );
    }
    case "tableRow":
      return <tr>{blocks(content, within)}</tr>;
    case "tableCell":
    case "tableHeader": {
      const Cell = type === "tableHeader" && content[0]?.content?.length ? "th" : "td";
      return (
        <Cell colSpan={Number(node.attrs?.colspan ?? 1)} data-op={op ?? node.op}>
          {blocks(content, within)}
        </Cell>
      );
    }
    case "gap":
      return leftOut("⋯", around);
    case "restyling":
      return (
        <p className="excerpt-label">
          {node.after?.[0]?.type === "taskItem" ? words.task : words.formatting}{" "}
          {formNames(node.before, words)}
          <ArrowRight role="img" aria-hidden={false} aria-label={words.becomes} />
          <b>{formNames(node.after, words)}</b>
        </p>
      );
    case "linkDefinition":
      return label(inOrder([attribute(node, "label"), details(node, words)]));
    default:
      return label(named(words.leaves, type) ?? words.other);
  }
}

/** Stands for some siblings, as a child that their parent can hold. */
function leftOut(text: ReactNode, { parent = "", columns }: Within): ReactNode {
  if (parent === "table") {
    return (
      <tr className="left-out">
        <td colSpan={columns}>{text}</td>
      </tr>
    );
  }
  const Tag = parent === "tableRow" ? "td" : LISTS.includes(parent) ? "li" : "p";
  return <Tag className="left-out">{text}</Tag>;
}

function TaskBox({ isDone, words }: { isDone: boolean; words: ExcerptWords }) {
  const Box = isDone ? SquareCheck : Square;
  const name = isDone ? words.done : words.toDo;
  return <Box className="task-box" role="img" aria-hidden={false} aria-label={name} />;
}

/** Neighbours that share their fate make one stretch. */
function line(inlines: ExcerptNode[], within: Within): ReactNode {
  const stretches: { op: Op; parts: ReactNode[] }[] = [];
  for (const [at, node] of inlines.entries()) {
    const op = within.op ?? node.op;
    if (at === 0 || stretches.at(-1)?.op !== op) stretches.push({ op, parts: [] });
    const link = linkOf(node);
    const endsLink = JSON.stringify(link) !== JSON.stringify(linkOf(inlines[at + 1]));
    const marked = (node.marks ?? []).reduceRight(withMark, inline(node, within.words));
    // Whoever accepts a link must see where it leads.
    stretches.at(-1)?.parts.push(marked, op && link && endsLink && details(link, within.words));
  }
  return inOrder(stretches.map(({ op, parts }) => withOp(op, inOrder(parts))));
}

const linkOf = (node: ExcerptNode | undefined) => node?.marks?.find(({ type }) => type === "link");

/** Writes out the address, the title and the width of a link or an image. */
function details(form: Form, words: ExcerptWords): ReactNode {
  const address = attribute(form, "href") || attribute(form, "src");
  const width = attribute(form, "width");
  const others = [titleOf(form, words), width && `${width}\u00a0px`].filter(Boolean);
  return (
    <small>
      {" ("}
      <Address text={address} words={words} />
      {others.map((other) => `, ${other}`).join("")})
    </small>
  );
}

function withMark(inner: ReactNode, mark: Form): ReactNode {
  if (mark.type === "link") return <u title={attribute(mark, "href")}>{inner}</u>;
  return createElement(named(MARK_TAGS, mark.type) ?? "span", null, inner);
}

function inline(node: ExcerptNode, words: ExcerptWords): ReactNode {
  switch (node.type) {
    case "hardBreak":
      return "↵\n";
    case "softBreak":
      return " ";
    case "image":
      return (
        <>
          <Image role="img" aria-hidden={false} aria-label={words.image} />
          {attribute(node, "alt")}
          {details(node, words)}
        </>
      );
    case "footnoteReference":
      return <sup>{attribute(node, "label") || "1"}</sup>;
    case "inlineMath":
      return <code>{attribute(node, "latex")}</code>;
    case "htmlInline":
      return <code>{attribute(node, "html")}</code>;
    case "emptyLink":
      return details(node, words);
    default:
      return node.text;
  }
}
