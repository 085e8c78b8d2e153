/** What an edit has just changed lights up, then fades. */

import type { Node } from "@tiptap/pm/model";
import { Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { comesFromCrdt } from "../../core/collaboration/localChange";
import { changeMap, mapSpan, type Span, textChanges } from "../../core/editing/changeMap";
import type { Provider } from "../../sync/provider";

/** The style sheet's animation lasts as long. */
const FADE_MS = 4000;

type Light = Span & { isBlock: boolean };

interface Lights {
  lights: Light[];
  decorations: DecorationSet;
  /** Its identity changes with each edit. */
  edit: { isOwn: boolean } | null;
}

const DARK: Lights = { lights: [], decorations: DecorationSet.empty, edit: null };
const key = new PluginKey<Lights>("editLights");

/** Lights the new words, and the whole of each changed block that has none to show. */
function lightsFor(before: Node, after: Node): Light[] {
  const lights: Light[] = [];
  const shown = new Set(before.children);
  let shift = 0;
  for (const { index, remove, insert } of textChanges(before, after)) {
    const from = index + shift;
    const to = index + shift + insert.length;
    shift += insert.length - remove.length;
    after.nodesBetween(from, to, (node, pos) => {
      if (!node.isInline || from === to) return !node.type.spec.code;
      shown.add(after.resolve(pos).node(1));
      lights.push({
        from: Math.max(from, pos),
        to: Math.min(to, pos + node.nodeSize),
        isBlock: false,
      });
      return false;
    });
  }
  after.forEach((block, from) => {
    if (!shown.has(block)) lights.push({ from, to: from + block.nodeSize, isBlock: true });
  });
  return lights;
}

function lit(doc: Node, lights: Light[], edit: Lights["edit"]): Lights {
  const decorations = lights.map(({ from, to, isBlock }) =>
    Decoration[isBlock ? "node" : "inline"](from, to, { class: "just-edited" }),
  );
  return { lights, edit, decorations: DecorationSet.create(doc, decorations) };
}

export const editLights = (provider: Provider) =>
  new Plugin<Lights>({
    key,
    state: {
      init: () => DARK,
      apply(tr, known) {
        if (tr.getMeta(key)) return DARK;
        if (!tr.docChanged) return known;
        const { arrivingEdit } = provider;
        if (arrivingEdit && comesFromCrdt(tr))
          return lit(tr.doc, lightsFor(tr.before, tr.doc), arrivingEdit);
        if (!known.edit) return known;
        const map = changeMap(tr);
        return lit(
          tr.doc,
          known.lights.map((light) => mapSpan(light, map)),
          known.edit,
        );
      },
    },
    props: { decorations: (state) => key.getState(state)?.decorations },
    view() {
      let timer: number | undefined;
      return {
        update(view, before) {
          const edit = key.getState(view.state)?.edit;
          if (!edit || edit === key.getState(before)?.edit) return;
          clearTimeout(timer);
          timer = setTimeout(() => view.dispatch(view.state.tr.setMeta(key, true)), FADE_MS);
          // Whoever is typing keeps their place.
          if (!edit.isOwn || view.hasFocus()) return;
          view.dom.querySelector(".just-edited")?.scrollIntoView({ block: "nearest" });
        },
        destroy: () => clearTimeout(timer),
      };
    },
  });
