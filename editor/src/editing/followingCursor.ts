/**
 * Keeps the cursor at its words when someone else splits, joins, moves or retypes its block. The
 * binding holds the cursor by ids in the CRDT, and such a change gives the words new ones.
 */

import {
  type EditorState,
  Plugin,
  PluginKey,
  TextSelection,
  type Transaction,
} from "@tiptap/pm/state";
import { type ProsemirrorBinding, ySyncPluginKey } from "@tiptap/y-tiptap";
import * as Y from "yjs";
import { identify } from "../merging/identify";
import { changeOf } from "../merging/ids";
import { parentOf, past, present, touchedBy } from "../merging/states";
import { idOf, isLine, partsOf, readTokens, type Token } from "../merging/tokens";
import { linesOf } from "../merging/weave";
import { nodeType } from "../schema/types";
import { bindingOf } from "./binding";
import { comesFromCrdt } from "./localChange";

type Place = Y.RelativePosition;

const key = new PluginKey<boolean>("followingCursor");

/** Its state says that the cursor's line was deleted, and the cursor has not moved since. */
export function followingCursor(fragment: Y.XmlFragment) {
  let hasLostLine = false;

  function follow(binding: ProsemirrorBinding, transaction: Y.Transaction): void {
    const selection = binding.beforeTransactionSelection;
    hasLostLine = false;
    if (!selection?.anchor || !selection.head || transaction.origin === ySyncPluginKey) return;
    const forward = forwarding(fragment, transaction);
    const movedHead = forward(selection.head);
    const anchor = forward(selection.anchor) ?? movedHead;
    hasLostLine = !anchor && !(transaction.origin instanceof Y.UndoManager);
    if (!anchor) return;
    // With no valid offsets, the binding does not guess at a block that looks alike.
    const offsets = { absAnchor: -1, absHead: -1 };
    const head = movedHead ?? anchor;
    binding.beforeTransactionSelection = { ...selection, ...offsets, anchor, head };
  }

  return new Plugin<boolean>({
    key,
    state: {
      init: () => false,
      apply(tr, isAdrift) {
        if (comesFromCrdt(tr)) return isAdrift || hasLostLine;
        return isAdrift && !tr.selectionSet && !tr.docChanged;
      },
    },
    props: {
      handleTextInput(view, _from, _to, text) {
        const isInText = view.state.selection.$head.parent.content.size > 0;
        if (!key.getState(view.state) || !isInText || view.composing) return false;
        view.dispatch(inNewParagraph(view.state, text));
        return true;
      },
    },
    view(view) {
      const doc = fragment.doc as Y.Doc;
      const binding = bindingOf(view.state);
      const listener = (transaction: Y.Transaction) => follow(binding, transaction);
      doc.on("beforeObserverCalls", listener);
      return { destroy: () => doc.off("beforeObserverCalls", listener) };
    },
  });
}

/** Someone who types on after their line has gone must not write into an unrelated one. */
function inNewParagraph({ tr, schema, selection }: EditorState, text: string): Transaction {
  const { $head } = selection;
  const isAtStart = $head.depth > 0 && $head.pos === $head.start(1) + $head.depth - 1;
  const pos = isAtStart ? $head.before(1) : $head.after(1);
  tr.insert(pos, nodeType(schema, "paragraph").create(null, schema.text(text)));
  return tr.setSelection(TextSelection.create(tr.doc, pos + 1 + text.length)).scrollIntoView();
}

/** Gives where a place is after the transaction, or null if its line is gone. */
function forwarding(fragment: Y.XmlFragment, transaction: Y.Transaction) {
  const { doc } = transaction;
  const change = changeOf(transaction);
  const cut = touchedBy(doc, [{ inserted: change.deleted, deleted: change.deleted }]);
  let states: { before: Token[][]; now: Token[] } | undefined;

  function read() {
    const touched = touchedBy(doc, [change]);
    const before = readTokens(fragment, past(transaction.beforeState, change.deleted), touched);
    return { before: linesOf(before), now: readTokens(fragment, present, touched) };
  }

  return (place: Place): Place | null => {
    const id = place.item ?? place.type;
    const held = id && Y.getItem(doc.store, id);
    if (!id || !(held instanceof Y.Item)) return place;
    const node = held.content instanceof Y.ContentType ? held : parentOf(held);
    if (!node || !cut.has(node)) return place;
    states ??= read();
    const names = namesOf(id, held);
    const isNamed = (token: Token) => names.includes(token.id);
    const before = states.before.findLast((line) => line.some(isNamed));
    if (!before) return held.deleted ? null : place;
    const at = before.findLastIndex(isNamed);
    // Only what the transaction wrote, or left of this line, can be the line.
    const own = new Set(before.map((token) => token.id));
    const mayBe = (token: Token) =>
      isLine(token) || own.has(token.id) || change.inserted.has(...partsOf(token.id));
    const identified = identify(before, states.now.filter(mayBe), "new ");
    const now = new Map(identified.map((token) => [token.id, token]));
    const isBeforeNode = place.item !== null && held === node;
    const found = now.get(before[at]?.id ?? "");
    if (isBeforeNode) return found ? beside(found, 0) : null;
    const survivor = nearestSurvivor(before, at, now);
    return survivor && after(survivor);
  };
}

/** The ids of the tokens that may be the one to the left of a place that is held by this id. */
function namesOf({ client, clock }: Y.ID, held: Y.Item): string[] {
  const { content } = held;
  if (content instanceof Y.ContentString) {
    const isSecondHalf = /[\udc00-\udfff]/.test(content.str[clock - held.id.clock] ?? "");
    return [idOf(client, clock - Number(isSecondHalf))];
  }
  const items = [held, parentOf(held)];
  // The start of a text follows an inline node, or else the start of its line.
  const isText = content instanceof Y.ContentType && content.type instanceof Y.XmlText;
  for (let left = held.left; isText && left; left = left.left) items.push(left);
  return items.flatMap((item) => (item ? idOf(item.id.client, item.id.clock) : []));
}

/** That token as it is now, or else the nearest before it in its line. */
function nearestSurvivor(before: Token[], at: number, now: Map<string, Token>): Token | null {
  for (let index = at; index >= 0; index--) {
    const token = before[index] as Token;
    const found = now.get(token.id);
    if (found) return found;
    if (isLine(token)) break;
  }
  // The line was joined to another, and the place was at its start.
  const next = before[at + 1];
  const joined = next && !isLine(next) && now.get(next.id);
  const tokens = [...now.values()];
  return (joined && tokens[tokens.indexOf(joined) - 1]) || null;
}

function after(token: Token): Place {
  const element = token.shell?.elements[0];
  if (element && isLine(token)) return Y.createRelativePositionFromTypeIndex(element, 0, -1);
  return beside(token, -1);
}

/** Just before a token if `side` is 0, and just after it if it is -1. */
function beside({ copies, kind, text }: Token, side: 0 | -1): Place {
  const [client, clock] = partsOf(copies[0] as string);
  const last = kind === "character" ? clock + text.length - 1 : clock;
  return new Y.RelativePosition(null, null, Y.createID(client, last), side);
}
