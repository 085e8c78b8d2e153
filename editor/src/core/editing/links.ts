import type { Mark } from "@tiptap/pm/model";
import type { Command, EditorState } from "@tiptap/pm/state";
import { marksOf } from "../schema/keptMarks";
import { markType } from "../schema/types";
import { removeMark } from "./marks";

interface LinkRun {
  from: number;
  to: number;
  mark: Mark;
}

/** Gives the whole link that the selection lies in. */
export function selectedLink({ schema, selection }: EditorState): LinkRun | undefined {
  const runs: LinkRun[] = [];
  selection.$from.parent.forEach((child, offset) => {
    const mark = markType(schema, "link").isInSet(marksOf(child));
    if (!mark) return;
    const from = selection.$from.start() + offset;
    const last = runs.at(-1);
    if (last?.to === from && last.mark.eq(mark)) last.to += child.nodeSize;
    else runs.push({ from, to: from + child.nodeSize, mark });
  });
  return runs.find(({ from, to }) => from <= selection.from && selection.to <= to);
}

/** Gives what people type for an address, completed so that it does not point into this server. */
export function completeAddress(typed: string): string {
  const address = typed.trim();
  if (/^[^\s/:@]+@[^\s/:@]+\.\w+$/.test(address)) return `mailto:${address}`;
  return /^[\w-]+(\.[\w-]+)+([/?#]|$)/.test(address) && !/\.md(#|$)/.test(address)
    ? `https://${address}`
    : address;
}

export const setLink =
  (href: string, text = href): Command =>
  (state, dispatch) => {
    const link = selectedLink(state);
    const { from, to } = link ?? state.selection;
    const mark = markType(state.schema, "link").create({ ...link?.mark.attrs, href });
    if (!state.selection.$from.parent.type.allowsMarkType(mark.type) && from === to) return false;
    const { tr } = state;
    if (from === to) tr.replaceSelectionWith(state.schema.text(text, [mark]), false);
    else tr.addMark(from, to, mark);
    dispatch?.(tr);
    return true;
  };

export const removeLink: Command = (state, dispatch) => {
  const { from, to } = selectedLink(state) ?? state.selection;
  const { tr } = state;
  removeMark(tr, from, to, markType(state.schema, "link"));
  dispatch?.(tr);
  return true;
};
