import { Extension } from "@tiptap/core";
import { type EditorState, Plugin } from "@tiptap/pm/state";
import { yCursorPlugin, ySyncPlugin, ySyncPluginKey, yUndoPlugin } from "@tiptap/y-tiptap";
import type { ID, RelativePosition } from "yjs";
import type { Person } from "../../sync/protocol";
import type { Provider } from "../../sync/provider";
import { element } from "../views/element";
import { words } from "../words";
import { exactTyping } from "./exactTyping";
import { followingCursor } from "./followingCursor";
import { drawnOnForks, forking, keptFromForks, sharedState } from "./fork";

/** Says why editing is paused, while the document holds something that the schema rejects. */
export const contentError = (state: EditorState): Error | null =>
  ySyncPluginKey.getState(state)?.binding.invalidContentError ?? null;

export const safeColour = (colour: string) => (/^#[\da-f]{6}$/i.test(colour) ? colour : "#6b7280");

function namedCursor({ name, color }: Person): HTMLElement {
  // The name is drawn by CSS, so it is no part of the text that is read or copied.
  const cursor = element("span", {
    class: "peer-cursor",
    "data-name": name || words().account.guest,
  });
  cursor.style.setProperty("--peer", safeColour(color));
  return cursor;
}

type Presence = { cursor?: { anchor?: RelativePosition; head?: RelativePosition } | null };

const isId = (id: ID | null | undefined) =>
  id == null || [id.client, id.clock].every((part) => Number.isSafeInteger(part) && part >= 0);

/**
 * Says whether this is a position in the document. A peer may send anything as its cursor, and the
 * binding throws at what is no position.
 */
function isPlace(place: RelativePosition | null | undefined): boolean {
  const { item, type, tname } = place ?? {};
  if (tname != null && tname !== "default") return false;
  return (item ?? type ?? tname) != null && isId(item) && isId(type);
}

export const collaboration = ({ fragment, awareness, history }: Provider) =>
  Extension.create({
    name: "collaboration",
    priority: 1000,
    addProseMirrorPlugins() {
      const { editor } = this;
      return [
        forking(),
        keptFromForks(
          ySyncPlugin(fragment, {
            // Without this handler, the binding deletes for everyone what it cannot show.
            onInvalidContent: (error) =>
              editor.emit("contentError", { editor, error, disableCollaboration() {} }),
          }),
        ),
        exactTyping(),
        followingCursor(fragment),
        yUndoPlugin({ undoManager: history.manager }),
        drawnOnForks(
          yCursorPlugin(awareness, {
            getSelection: (state) => sharedState(state).selection,
            awarenessStateFilter: (own, client, { cursor }: Presence) =>
              own !== client && isPlace(cursor?.anchor) && isPlace(cursor?.head),
            cursorBuilder: namedCursor,
            selectionBuilder: ({ color }) => ({
              class: "peer-selection",
              style: `--peer: ${safeColour(color)}`,
            }),
          }),
        ),
        new Plugin({
          // A shortcut is its own step, so that undo gives back the characters typed.
          filterTransaction(tr) {
            if (tr.getMeta("inputRule")) history.cut();
            return true;
          },
          props: {
            handleDOMEvents: {
              // The browser's own Undo, from its menu, would rewrite the page behind our back.
              beforeinput(view, event) {
                if (!event.inputType.startsWith("history")) return false;
                event.preventDefault();
                const direction = event.inputType === "historyUndo" ? "undo" : "redo";
                if (view.hasFocus()) history.travel(direction);
                return true;
              },
            },
          },
        }),
      ];
    },
  });
