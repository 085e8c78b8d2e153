/** A model's Markdown as React elements. No HTML string is ever built, and no image is loaded. */

import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, Fragment, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Citation } from "../../../api/types";
import { linkTarget } from "../../../core/schema/linkTarget";
import { type Draw, drawFormula, drawingOf, Preview } from "../../../core/views/preview";
import { FORMULAS, type FormulaToken } from "./formulaTokens";
import { Citations, CitingText } from "./Sources";

const markdown = new Marked({ extensions: FORMULAS });
const DISPLAYED = drawFormula(true);
const INLINE = drawFormula(false);

function Drawing({ draw, source }: { draw: Draw; source: string }) {
  const place = useRef<HTMLSpanElement>(null);
  useEffect(
    () => place.current?.replaceChildren(new Preview(draw).show(source).dom),
    [draw, source],
  );
  return <span ref={place} className={draw === INLINE ? undefined : "figure"} />;
}

/** A diagram is drawn once its fence is closed; until then it is still being written. */
function renderCode({ lang, text, raw }: Tokens.Code): ReactNode {
  const draw = /\n *(```|~~~)\S*\s*$/.test(raw) && drawingOf(lang);
  return draw ? <Drawing draw={draw} source={text} /> : wrap("pre", [wrap("code", [text])]);
}

const WRAPPERS = {
  paragraph: "p",
  blockquote: "blockquote",
  strong: "strong",
  em: "em",
  del: "del",
};

/** Children are spread, so that their order is their identity. */
const wrap = (tag: string, children: ReactNode[], props: object | null = null) =>
  createElement(tag, props, ...children);

const render = (tokens: Token[]): ReactNode[] =>
  tokens.map((token) => renderToken(token as MarkedToken));

function renderRow(tag: "th" | "td", cells: Tokens.TableCell[]): ReactNode {
  return wrap(
    "tr",
    cells.map((cell) => wrap(tag, render(cell.tokens), { "data-align": cell.align })),
  );
}

/** The lexer leaves entities such as `&amp;` as they are written. */
const decodeEntities = (text: string) =>
  text.replace(
    /&#?\w+;/g,
    (entity) => new DOMParser().parseFromString(entity, "text/html").body.textContent || entity,
  );

/**
 * Gives the part of a link's address that its text does not show. A model may put any text in a
 * link, and an answer may be inserted, so all of it is shown.
 */
function unseenPart({ text, href, title }: Tokens.Link): ReactNode {
  const isSpeltOut = [text, `mailto:${text}`, `http://${text}`].includes(href);
  const unseen = [!isSpeltOut && href, title].filter(Boolean).join(" ");
  return unseen && <span className="quiet"> ({unseen})</span>;
}

function renderToken(token: MarkedToken | FormulaToken): ReactNode {
  switch (token.type) {
    case "paragraph":
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return wrap(WRAPPERS[token.type], render(token.tokens));
    case "heading":
      return wrap("h3", render(token.tokens));
    case "list": {
      const items = token.items.map((item) => wrap("li", render(item.tokens)));
      return token.ordered ? wrap("ol", items, { start: token.start }) : wrap("ul", items);
    }
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table": {
      const rows = token.rows.map((row) => renderRow("td", row));
      const table = wrap("table", [wrap("tbody", [renderRow("th", token.header), ...rows])]);
      return wrap("div", [table], { "data-type": "table" });
    }
    case "code":
      return renderCode(token);
    case "formula":
      return <Drawing draw={token.display ? DISPLAYED : INLINE} source={token.latex} />;
    case "codespan":
      return wrap("code", [token.text]);
    case "link":
      return (
        <Citations value={[]}>
          {wrap("a", render(token.tokens), { ...linkTarget(token.href), title: token.href })}
          {unseenPart(token)}
        </Citations>
      );
    case "image":
      return `${token.text} (${token.href})`;
    case "br":
    case "hr":
      return wrap(token.type, []);
    case "text":
      return token.tokens ? (
        createElement(Fragment, null, ...render(token.tokens))
      ) : (
        <CitingText text={decodeEntities(token.text)} />
      );
    case "escape":
      return token.text;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

export default function Answer({ text, citations }: { text: string; citations: Citation[] }) {
  const prose = useMemo(
    () => wrap("div", render(markdown.lexer(text)), { className: "prose" }),
    [text],
  );
  return <Citations value={citations}>{prose}</Citations>;
}
