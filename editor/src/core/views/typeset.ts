/** Loaded with the first formula, as KaTeX and its fonts are heavy. */

import "katex/dist/katex.min.css";
import katex from "katex";
import { element } from "./element";

export function typeset(latex: string, displayMode: boolean): HTMLElement {
  const formula = element("span");
  katex.render(latex, formula, { displayMode, strict: "ignore", maxSize: 50 });
  return formula;
}
