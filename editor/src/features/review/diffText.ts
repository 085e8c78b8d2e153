import { createElement } from "react";
import type { DiffPart } from "../../api/types";

const TAGS = { same: "span", removed: "del", added: "ins" };

function diffPart({ op, text }: DiffPart) {
  const standsApart = op !== "same" && text.trim().includes("\n");
  return standsApart
    ? createElement(TAGS[op], { className: "lines" }, text.trim())
    : createElement(TAGS[op], null, text);
}

/**
 * Shows a change as one paragraph. Its children are spread, so that their order is their identity.
 */
export const diffText = (diff: DiffPart[]) => createElement("p", null, ...diff.map(diffPart));
