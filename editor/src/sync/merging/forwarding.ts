/** Follows a place in the text through a transaction that may have rewritten its block. */

import * as Y from "yjs";
import { identify } from "./identify";
import { changeOf } from "./ids";
import { parentOf, past, present, touchedBy } from "./states";
import { idOf, isLine, partsOf, readTokens, type Token } from "./tokens";
import { linesOf } from "./weave";

type Place = Y.RelativePosition;

/** Gives where a place is after the transaction, or null if its line is gone. */
export function forwarding(fragment: Y.XmlFragment, transaction: Y.Transaction) {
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

/**
 * Lists the ids of the tokens that may be the one to the left of a place that is held by this id.
 */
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

/** Gives that token as it is now, or else the nearest before it in its line. */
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

/** Gives the place just before a token if `side` is 0, and just after it if it is -1. */
function beside({ copies, kind, text }: Token, side: 0 | -1): Place {
  const [client, clock] = partsOf(copies[0] as string);
  const last = kind === "character" ? clock + text.length - 1 : clock;
  return new Y.RelativePosition(null, null, Y.createID(client, last), side);
}
