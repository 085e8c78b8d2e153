import type { Command, EditorState } from "@tiptap/pm/state";
import { findWrapping, liftTarget } from "@tiptap/pm/transform";
import { nodeType } from "../schema/types";
import { enclosing, wrappableBlocks } from "./blocks";

export const calloutKind = (state: EditorState): string | undefined =>
  enclosing(state, "callout")?.node.attrs.kind.toLowerCase();

/** Changes the kind of the callout around the cursor, or puts the selected blocks in a new one. */
export const setCallout =
  (kind: string): Command =>
  (state, dispatch) => {
    const around = enclosing(state, "callout");
    if (around) {
      dispatch?.(state.tr.setNodeAttribute(around.pos, "kind", kind));
      return true;
    }
    const range = wrappableBlocks(state);
    const wrapping = range && findWrapping(range, nodeType(state.schema, "callout"), { kind });
    if (range && wrapping) dispatch?.(state.tr.wrap(range, wrapping).scrollIntoView());
    return !!wrapping;
  };

/** Its text stays. */
export const removeCallout: Command = (state, dispatch) => {
  const around = enclosing(state, "callout");
  if (!around) return false;
  const $start = state.doc.resolve(around.pos + 1);
  const range = $start.blockRange(state.doc.resolve($start.end()));
  const target = range && liftTarget(range);
  if (range && target !== null) dispatch?.(state.tr.lift(range, target));
  return target !== null;
};
