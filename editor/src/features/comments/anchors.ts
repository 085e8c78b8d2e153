/**
 * The marks that tie threads to passages. The server writes them; here they are only kept right.
 */

import type { Mark, Node, ResolvedPos } from "@tiptap/pm/model";
import { type EditorState, Plugin, PluginKey, type Transaction } from "@tiptap/pm/state";
import { Decoration, DecorationSet, type EditorView } from "@tiptap/pm/view";
import { comesFromCrdt, typedIn } from "../../core/collaboration/localChange";
import { changeMap, mapSpan, type Span } from "../../core/editing/changeMap";
import { finder } from "../../core/schema/finder";
import { isAnchor } from "../../core/schema/types";

const key = new PluginKey<Span | null>("anchors");
const IS_MOVE = "isMove";
const anchoredText = finder((node) => node.marks.some(isAnchor));
const anchorsOf = (node: Node | null) => node?.marks.filter(isAnchor) ?? [];

/**
 * Gives each thread's passage, in the document's order. `size` counts the characters that carry the
 * mark.
 */
export function passagesIn(doc: Node): Map<string, Span & { size: number }> {
  const passages = new Map<string, Span & { size: number }>();
  for (const [text, pos] of anchoredText(doc)) {
    for (const { attrs } of anchorsOf(text)) {
      const { from = pos, size = 0 } = passages.get(attrs.id) ?? {};
      passages.set(attrs.id, { from, to: pos + text.nodeSize, size: size + text.nodeSize });
    }
  }
  return passages;
}

export const threadsAt = ({ nodeBefore, nodeAfter }: ResolvedPos): string[] =>
  [...anchorsOf(nodeAfter), ...anchorsOf(nodeBefore)].map(({ attrs }) => attrs.id);

/** Gives the passage of the comment that is being written. */
export const chosenPassage = (state: EditorState) => key.getState(state) ?? null;

export function choosePassage(view: EditorView, passage: Span | null): void {
  view.dispatch(view.state.tr.setMeta(key, passage));
}

/** Marks a transaction whose copy is half of a move, so the comments go with it. */
export const keepAnchors = (tr: Transaction) => tr.setMeta(IS_MOVE, true);

/** Says where a transaction put new content, in its result. */
function insertions({ mapping }: Transaction): Span[] {
  const spans: Span[] = [];
  mapping.maps.forEach((map, step) => {
    map.forEach((_from, _to, from, to) => {
      spans.push(mapSpan({ from, to }, mapping.slice(step + 1)));
    });
  });
  return spans;
}

/**
 * Gives the anchors in `span` that were copied from a passage which is still there. A move has
 * none.
 */
function copiedAnchors({ before, doc }: Transaction, span: Span): Mark[] {
  const brought = new Map<string, { mark: Mark; size: number }>();
  doc.slice(span.from, span.to).content.descendants((node) => {
    for (const mark of anchorsOf(node)) {
      const size = (brought.get(mark.attrs.id)?.size ?? 0) + node.nodeSize;
      brought.set(mark.attrs.id, { mark, size });
    }
  });
  if (brought.size === 0) return [];
  const was = passagesIn(before);
  const is = passagesIn(doc);
  const sides = [doc.resolve(span.from).nodeBefore, doc.resolve(span.to).nodeAfter];
  return [...brought].flatMap(([id, { mark, size }]) => {
    const isWithin = sides.every((side) => mark.isInSet(side?.marks ?? []));
    const isCopy = (is.get(id)?.size ?? 0) > Math.max(size, was.get(id)?.size ?? 0);
    return isCopy && !isWithin ? [mark] : [];
  });
}

const isTyping = (tr: Transaction) => typedIn(tr) && !tr.getMeta("uiEvent") && !tr.getMeta("paste");

export const anchors = () =>
  new Plugin<Span | null>({
    key,
    state: {
      init: () => null,
      apply(tr, chosen) {
        const given: Span | null | undefined = tr.getMeta(key);
        if (given !== undefined) return given;
        return chosen && tr.docChanged ? mapSpan(chosen, changeMap(tr)) : chosen;
      },
    },
    appendTransaction(transactions, _before, { tr: tidying }) {
      transactions.forEach((tr, at) => {
        if (!tr.docChanged || comesFromCrdt(tr) || isTyping(tr) || tr.getMeta(IS_MOVE)) return;
        for (const span of insertions(tr)) {
          const later = transactions.slice(at + 1);
          const { from, to } = later.reduce((moved, each) => mapSpan(moved, each.mapping), span);
          for (const mark of copiedAnchors(tr, span)) tidying.removeMark(from, to, mark);
        }
      });
      return tidying.docChanged ? tidying : null;
    },
    props: {
      decorations(state) {
        const chosen = chosenPassage(state);
        const shown = chosen && Decoration.inline(chosen.from, chosen.to, { class: "commenting" });
        return shown && DecorationSet.create(state.doc, [shown]);
      },
    },
  });
