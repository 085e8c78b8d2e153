import { type EditorState, Plugin, PluginKey, type Transaction } from "@tiptap/pm/state";
import { comesFromCrdt } from "../../core/collaboration/localChange";
import { markType } from "../../core/schema/types";

/** What has been typed after a slash, which stands at `from`. */
export interface SlashQuery {
  from: number;
  text: string;
}

export const slashKey = new PluginKey<SlashQuery | null>("slash");

const LONGEST = 30;
/** The slash starts a word, so that "and/or" and addresses open nothing. */
const QUERY = new RegExp(`(?:^|\\s)/((?:[^\\s/][^/]{0,${LONGEST}})?)$`);

function queryAtCursor({ selection: { $from, empty }, schema }: EditorState): SlashQuery | null {
  const { parent, parentOffset, pos } = $from;
  if (!empty || !parent.isTextblock || parent.type.spec.code) return null;
  const before = parent.textBetween(Math.max(0, parentOffset - LONGEST - 3), parentOffset, "", " ");
  const text = QUERY.exec(before)?.[1];
  if (text === undefined || markType(schema, "code").isInSet($from.nodeBefore?.marks ?? []))
    return null;
  return { from: pos - text.length - 1, text };
}

/**
 * Says whether a slash was typed. It reads the change and not the key, since a phone's keyboard
 * names no keys.
 */
function typesSlash(tr: Transaction): boolean {
  if (!tr.docChanged || comesFromCrdt(tr) || tr.getMeta("paste")) return false;
  const { from } = tr.selection;
  return (
    from > 0 &&
    tr.doc.textBetween(from - 1, from) === "/" &&
    tr.mapping.invert().mapResult(from, -1).deleted
  );
}

export const slashQuery = () =>
  new Plugin<SlashQuery | null>({
    key: slashKey,
    state: {
      init: () => null,
      apply(tr, open, _before, state) {
        if (tr.getMeta(slashKey) === "close" || (!open && !typesSlash(tr))) return null;
        const query = queryAtCursor(state);
        return tr.docChanged || query?.from === open?.from ? query : null;
      },
    },
  });
