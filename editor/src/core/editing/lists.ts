/** Lists, any of which may mix plain items and tasks. */

import type { Attrs, Node, Schema } from "@tiptap/pm/model";
import { liftListItem, sinkListItem, splitListItem, wrapRangeInList } from "@tiptap/pm/schema-list";
import type { Command, Selection, Transaction } from "@tiptap/pm/state";
import { isA, nodeType } from "../schema/types";
import { selectedBlocks } from "./blocks";

export const LISTS = ["bulletList", "orderedList", "taskList"] as const;
export type ListName = (typeof LISTS)[number];

const itemTypes = (schema: Schema) => [nodeType(schema, "listItem"), nodeType(schema, "taskItem")];

/** Gives the innermost list around the selection. */
export function enclosingList({ $from, $to }: Selection): { list: Node; pos: number } | null {
  const range = $from.blockRange($to, (node) => isA(node, ...LISTS));
  return range && { list: range.parent, pos: $from.before(range.depth) };
}

function retypeItems(tr: Transaction, listPos: number, name: "listItem" | "taskItem"): void {
  tr.doc.nodeAt(listPos)?.forEach((item, offset) => {
    if (isA(item, name)) return;
    tr.setNodeMarkup(listPos + 1 + offset, nodeType(tr.doc.type.schema, name), {});
  });
}

/** Wraps the selected blocks, and joins them to a list of the same kind just above. */
export function wrapInList(tr: Transaction, name: ListName, attrs?: Attrs) {
  const type = nodeType(tr.doc.type.schema, name);
  const range = selectedBlocks(tr);
  if (!range || !wrapRangeInList(tr, range, type, attrs)) return false;
  if (tr.doc.nodeAt(range.start)?.type !== type) return true;
  if (name === "taskList") retypeItems(tr, range.start, "taskItem");
  const above = tr.doc.resolve(range.start).nodeBefore;
  const continues = !attrs || attrs.start === above?.attrs.start + above?.childCount;
  if (above?.type === type && continues) tr.join(range.start);
  return true;
}

export const toggleList =
  (name: ListName): Command =>
  (state, dispatch) => {
    const { tr } = state;
    const around = enclosingList(state.selection);
    if (around && isA(around.list, name)) return outdentItem(state, dispatch);
    if (around) {
      tr.setNodeMarkup(around.pos, nodeType(state.schema, name), around.list.attrs);
      if (name === "taskList") retypeItems(tr, around.pos, "taskItem");
      else if (name === "bulletList" || isA(around.list, "taskList")) {
        retypeItems(tr, around.pos, "listItem");
      }
    } else if (!wrapInList(tr, name)) return false;
    dispatch?.(tr.scrollIntoView());
    return true;
  };

/** Makes a task of the item that the cursor starts, or of its paragraph. */
export function makeTask(tr: Transaction, checked: boolean): boolean {
  const { schema } = tr.doc.type;
  if (!startsItem(tr.selection) && !wrapInList(tr, "taskList")) return false;
  const { $from } = tr.selection;
  tr.setNodeMarkup($from.before(-1), nodeType(schema, "taskItem"), { checked });
  const list = tr.selection.$from.node(-2);
  if (isA(list, "bulletList") && list.children.every((item) => isA(item, "taskItem"))) {
    tr.setNodeMarkup($from.before(-2), nodeType(schema, "taskList"), list.attrs);
  }
  return true;
}

function startsItem({ $from, empty }: Selection): boolean {
  if (!empty || $from.depth < 3 || $from.parentOffset > 0 || $from.index(-1) > 0) return false;
  return isA($from.node(-1), "listItem", "taskItem");
}

export const indentItem: Command = (state, dispatch) =>
  sinkListItem(itemTypes(state.schema))(state, dispatch);

export const outdentItem: Command = (state, dispatch) =>
  liftListItem(itemTypes(state.schema))(state, dispatch);

export const outdentAtStart: Command = (state, dispatch) =>
  startsItem(state.selection) && outdentItem(state, dispatch);

/** Enter: a new item, or one level out from an empty one. */
export const splitItem: Command = (state, dispatch) => {
  const { $from } = state.selection;
  if ($from.parent.type.spec.code) return false;
  if ($from.parent.content.size === 0 && $from.depth > 2) {
    return $from.node(-1).childCount === 1 && outdentAtStart(state, dispatch);
  }
  const unchecked = $from.parentOffset > 0 ? { checked: false } : undefined;
  return splitListItem(itemTypes(state.schema), unchecked)(state, dispatch);
};
