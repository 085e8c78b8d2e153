import { Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet, type EditorView } from "@tiptap/pm/view";
import type { Span } from "../../core/editing/changeMap";

const key = new PluginKey<DecorationSet>("found");

/** How many matches are lit on each side of the current one. Thousands would slow the typing. */
const LIT_AROUND = 250;

export function highlight(view: EditorView, matches: Span[], current: number): void {
  const lit = matches.slice(Math.max(0, current - LIT_AROUND), current + LIT_AROUND).map((match) =>
    Decoration.inline(match.from, match.to, {
      class: match === matches[current] ? "found current" : "found",
    }),
  );
  view.dispatch(view.state.tr.setMeta(key, DecorationSet.create(view.state.doc, lit)));
}

export const foundHighlights = () =>
  new Plugin<DecorationSet>({
    key,
    state: {
      init: () => DecorationSet.empty,
      apply: (tr, known) => tr.getMeta(key) ?? known.map(tr.mapping, tr.doc),
    },
    props: { decorations: (state) => key.getState(state) },
  });
