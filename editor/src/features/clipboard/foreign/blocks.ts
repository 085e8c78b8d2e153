/** Blocks that other programs name by a class, a role or a style. */

import { all, following, isBlank, made, moveChildren, retag, styleOf, typed, unwrap } from "./dom";

export function readFormulas(root: ParentNode): void {
  for (const source of all(root, "math annotation[encoding='application/x-tex']")) {
    const math = source.closest("math") as Element;
    const isBlock = math.getAttribute("display") === "block";
    const latex = source.textContent.trim();
    const formula = typed(math, "span", isBlock ? "blockMath" : "inlineMath", { latex });
    (math.closest(".katex, .mwe-math-element") ?? math).replaceWith(formula);
  }
}

export function readBlocks(root: ParentNode): void {
  for (const title of all(root, "p.MsoTitle, p.title")) retag(title, "h1");
  for (const heading of all(root, ":is(p, div)[role=heading]")) {
    retag(heading, `h${/^[1-6]$/.exec(heading.ariaLevel ?? "") ?? 2}`);
  }
  for (const quote of all(root, "p.MsoQuote, p.MsoIntenseQuote")) retag(quote, "blockquote");
  const [entry, ...entries] = all(root, "p[class^=MsoToc]");
  entry?.replaceWith(typed(entry, "nav", "tableOfContents"));
  for (const entry of entries) entry.remove();
  for (const each of all(root, ":is(br, hr)[style]")) {
    if (!/page-break-before:\s*always/.test(styleOf(each))) continue;
    each.replaceWith(typed(each, "div", "pageBreak"));
  }
  for (const pre of all(root, "pre")) {
    const named = [pre.querySelector("code"), pre, pre.parentElement].map((it) => it?.className);
    const language = /\b(?:language|lang|highlight-source)-([\w+#]+)/.exec(named.join(" "))?.[1];
    Object.assign(pre.dataset, { type: "codeBlock", attrs: JSON.stringify({ language }) });
  }
  for (const key of all(root, "kbd, samp, tt")) retag(key, "code");
}

export function readFigures(root: ParentNode): void {
  for (const block of all(root, "figure, p:has(img)")) {
    const [image, other] = all(block, "img");
    const next = block.textContent.trim() ? null : following(block);
    const caption = block.querySelector("figcaption") ?? (next?.matches(".MsoCaption") && next);
    if (!image || other || !caption) continue;
    image.title = caption.textContent.trim().replace(/[ \t\r\n]+/g, " ");
    caption.remove();
  }
}

export function readTables(root: ParentNode): void {
  for (const table of all(root, "table") as HTMLTableElement[]) {
    const rows = [...table.rows];
    const cells = rows.flatMap((row) => [...row.cells]);
    if (table.caption) table.before(moveChildren(table.caption, made(table, "p")));
    // Mail and old pages use tables to place things.
    if (table.role === "presentation") {
      table.replaceWith(...cells.map((cell) => moveChildren(cell, made(cell, "div"))));
      continue;
    }
    for (const cell of cells) {
      const side = [cell, cell.querySelector("p")]
        .map((each) => each?.getAttribute("align") || each?.style.textAlign)
        .find((each) => each === "center" || each === "right");
      cell.setAttribute("align", side ?? "");
    }
    const top = [...(rows[0]?.cells ?? [])];
    const isHeader =
      rows[0]?.closest("thead") || (rows.length > 1 && isAllBold(rows[0] as Element));
    for (const cell of isHeader ? top : []) {
      const header = moveChildren(cell, made(cell, "th"));
      for (const name of ["colspan", "rowspan", "align"]) {
        header.setAttribute(name, cell.getAttribute(name) ?? "");
      }
      cell.replaceWith(header);
    }
  }
}

function isAllBold(row: Element): boolean {
  const rest = row.cloneNode(true) as Element;
  for (const bold of all(rest, "b, strong")) bold.remove();
  return !isBlank(row) && isBlank(rest);
}

/** Removes empty paragraphs. People space their text with them, and here the template does that. */
export function dropBlankLines(root: DocumentFragment): void {
  const blocks = "p, h1, h2, h3, h4, h5, h6";
  for (const block of all(root, blocks)) {
    if (isBlank(block)) block.remove();
    else if (block.querySelector("[data-type=pageBreak]") && !block.textContent.trim())
      unwrap(block);
  }
  for (const line of all(root, "br:not(pre *)")) {
    const isBetween = following(line)?.matches(`${blocks}, ul, ol, div, table`);
    const isAfter = line.previousElementSibling?.matches(`${blocks}, ul, ol, div, table`);
    if (isBetween || (isAfter && following(line.previousElementSibling as Element) === line)) {
      line.remove();
    }
  }
}
