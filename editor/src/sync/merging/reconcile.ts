/** Merges three states of the CRDT, and makes it hold the result. */

import type { JSONContent } from "@tiptap/core";
import { equalityDeep } from "lib0/function";
import type * as Y from "yjs";
import type { Provenance } from "./compare";
import { type Change, combined, IdSet } from "./ids";
import { merge } from "./merge";
import type { Merged } from "./merged";
import { type State, touchedBy } from "./states";
import { reshapedTables } from "./tableShape";
import { readTokens, type Shell, type Token } from "./tokens";
import { linesOf, type Versions } from "./weave";
import { writeLines } from "./write";

/** Text that has no place left in the document, and goes back to its author. */
export interface RecoveredText {
  /** The id of its first character. The server keeps equal texts with one id once. */
  id: string;
  /** Paragraphs. */
  blocks: JSONContent[];
}

export interface Outcome extends Pick<Merged, "keptTheirs" | "keptBoth"> {
  recovered: RecoveredText | null;
}

/**
 * Makes the document hold the merge of two states that clash. Call it inside a transaction.
 * `changes` are all that the states differ by.
 */
export function reconcile(
  fragment: Y.XmlFragment,
  states: Record<keyof Versions, State>,
  changes: Change[],
  provenance: Provenance = { cut: IdSet.EMPTY, repaired: IdSet.EMPTY },
): Outcome {
  const doc = fragment.doc as Y.Doc;
  const touched = touchedBy(doc, changes);
  for (const item of reshapedTables(doc, combined(changes))) touched.add(item);
  const versions = {
    base: readTokens(fragment, states.base, touched),
    ours: readTokens(fragment, states.ours, touched),
    theirs: readTokens(fragment, states.theirs, touched),
  };
  const { lines, unplaced, ...kept } = mergeOrGiveWay(versions, provenance);
  writeLines(fragment, lines);
  return { recovered: recoveredFrom(unplaced), ...kept };
}

/** If the merge fails, their document stands, and every line that we added to is handed back. */
function mergeOrGiveWay(versions: Versions, provenance: Provenance): Merged {
  try {
    return merge(versions, provenance);
  } catch (error) {
    reportError(error);
    const known = new Set(versions.base.map(({ id }) => id));
    const lines = linesOf(versions.theirs).map(([{ kind, shell }, ...content]) => ({
      kind,
      shell: shell as Shell,
      content,
    }));
    const unplaced = linesOf(versions.ours)
      .map((line) => line.slice(1))
      .filter((content) => content.some(({ id }) => !known.has(id)));
    return { lines, unplaced, keptTheirs: false, keptBoth: false };
  }
}

function recoveredFrom(unplaced: Token[][]): RecoveredText | null {
  const isWord = ({ text }: Token) => text.trim() !== "";
  const lines = unplaced
    .filter((line) => line.some(isWord))
    .map((line) => line.slice(line.findIndex(isWord), line.findLastIndex(isWord) + 1));
  const id = lines[0]?.[0]?.copies[0];
  if (!id) return null;
  return { id, blocks: lines.map((line) => ({ type: "paragraph", content: inlinesOf(line) })) };
}

function inlinesOf(line: Token[]): JSONContent[] {
  const inlines: JSONContent[] = [];
  for (const { shell, text, marks: byName } of line) {
    const marks = Object.entries(byName)
      .filter(([name]) => !name.startsWith("anchor"))
      .map(([type, attrs]) => ({ type, attrs: attrs as JSONContent }));
    const last = inlines.at(-1);
    if (shell) inlines.push({ type: shell.name, attrs: shell.attrs });
    else if (last?.text && equalityDeep(last.marks, marks)) last.text += text;
    else inlines.push({ type: "text", text, marks });
  }
  return inlines;
}
