import * as Dropdown from "@radix-ui/react-dropdown-menu";
import type { EditorEvents } from "@tiptap/core";
import { NodeSelection, Selection, TextSelection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { GripVertical, Repeat2 } from "lucide-react";
import { type PointerEvent, useEffect, useRef, useState } from "react";
import { comesFromCrdt } from "../../core/collaboration/localChange";
import { mayEdit } from "../../core/commands/availability";
import {
  CommandItems,
  keepFocus,
  returnToText,
  Submenu,
} from "../../core/commands/CommandControls";
import { inGroups, named } from "../../core/commands/catalogue";
import { type Command, inOneStep } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import { isQuoted, toggleQuote } from "../../core/editing/blocks";
import { removeCallout } from "../../core/editing/callouts";
import { changeMap } from "../../core/editing/changeMap";
import { boxOf, scrollerOf } from "../../core/editing/geometry";
import { enclosingList, outdentItem } from "../../core/editing/lists";
import { run } from "../../core/editing/run";
import { isA } from "../../core/schema/types";
import { instead } from "../../ui/Menu";
import { startDragging, unitAtHeight } from "./dragging";
import { isList, moveUnits, unitAt } from "./moving";
import { useWords } from "./words";

/** A press that moves less than this many pixels is a click. */
const SLACK = 4;

interface Place {
  pos: number;
  left: number;
  top: number;
}

/** Gives the handle's place: in the margin, level with the block's first line. */
function placeOf(view: EditorView, pos: number | null): Place | null {
  const node = pos === null ? null : view.state.doc.nodeAt(pos);
  if (pos === null || !node) return null;
  const scroller = scrollerOf(view);
  const frame = scroller.getBoundingClientRect();
  const box = boxOf(view, pos);
  const $pos = view.state.doc.resolve(pos);
  const { left } = isList($pos.parent) ? boxOf(view, $pos.before()) : box;
  const line = node.isTextblock && view.coordsAtPos(pos + 1);
  const middle = line && line.bottom - line.top < 64 ? (line.top + line.bottom) / 2 : box.top + 12;
  return { pos, left: left - frame.left, top: middle - frame.top + scroller.scrollTop };
}

/** Keeps the handle beside the block under the mouse, or the one last touched. Typing hides it. */
function usePlace(context: EditorContext, isHeld: () => boolean) {
  const [place, setPlace] = useState<Place | null>(null);
  const held = useRef(isHeld);
  held.current = isHeld;
  useEffect(() => {
    const { editor } = context;
    const { view } = editor;
    const listening = new AbortController();
    const { signal } = listening;
    let shown: number | null = null;
    function show(pos: number | null, hasMoved = false) {
      if (pos === shown && !hasMoved) return;
      shown = mayEdit(context) ? pos : null;
      setPlace(placeOf(view, shown));
    }
    function point({ type, pointerType, buttons, clientY, target }: globalThis.PointerEvent) {
      const isPointing = (type === "pointermove") === (pointerType === "mouse") && buttons === 0;
      if (!isPointing || held.current() || (target as Element).closest(".block-handle, .floating"))
        return;
      const { top, bottom } = view.dom.getBoundingClientRect();
      show(top <= clientY && clientY <= bottom ? unitAtHeight(view, clientY) : null);
    }
    const follow = ({ transaction: tr }: EditorEvents["transaction"]) => {
      if (shown === null || !tr.docChanged) return;
      if (!held.current() && !comesFromCrdt(tr)) return show(null);
      const { doc } = view.state;
      const pos = unitAt(doc.resolve(Math.min(changeMap(tr).map(shown), doc.content.size)));
      show(pos, pos !== shown || !held.current());
    };
    const scroller = scrollerOf(view);
    scroller.addEventListener("pointermove", point, { signal });
    scroller.addEventListener("pointerup", point, { signal });
    scroller.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "mouse" && !held.current() && show(null),
      { signal },
    );
    addEventListener("resize", () => show(shown, true), { signal });
    editor.on("transaction", follow);
    return () => {
      listening.abort();
      editor.off("transaction", follow);
    };
  }, [context]);
  return place;
}

/** A whole block left selected would be replaced by the next key. */
function release(view: EditorView): void {
  const { selection, tr } = view.state;
  if (selection.empty || (selection instanceof NodeSelection && selection.node.isLeaf)) return;
  view.dispatch(tr.setSelection(Selection.near(selection.$to, -1)));
}

/** Gives the same command for a block that must first leave its list, quote or callout. */
const turningInto = (command: Command): Command => ({
  ...command,
  active: undefined,
  enabled: undefined,
  run: (context) =>
    inOneStep(context, () => {
      const { editor } = context;
      const { view } = editor;
      const { $from, $to } = view.state.selection;
      const node = $from.nodeAfter;
      const isItem = isList($from.parent);
      const $end = isItem
        ? $from.doc.resolve($from.pos + 1 + (node?.firstChild?.nodeSize ?? 0))
        : $to;
      view.dispatch(view.state.tr.setSelection(TextSelection.between($from, $end)));
      if (command.group !== "style" && command.active?.(context)) return release(view);
      if (isA(node, "callout")) run(editor, removeCallout);
      else if (isA(node, "blockquote") && isQuoted(view.state)) run(editor, toggleQuote);
      else if (isItem && !command.id.endsWith("List")) {
        for (let level = $from.depth; level > 0 && enclosingList(view.state.selection); level--)
          run(editor, outdentItem);
      }
      command.run(context);
      release(view);
    }),
});

export function BlockHandle({ context }: { context: EditorContext }) {
  const words = useWords().handle;
  const { view } = context.editor;
  const [open, setOpen] = useState(false);
  const [pressed, setPressed] = useState(false);
  const place = usePlace(context, () => open || pressed);
  if (!place && !open) return null;

  function press(start: PointerEvent) {
    if (start.button !== 0 || !place || open) return;
    view.dispatch(view.state.tr.setSelection(NodeSelection.create(view.state.doc, place.pos)));
    start.currentTarget.setPointerCapture(start.pointerId);
    setPressed(true);
    const listening = new AbortController();
    const { signal } = listening;
    let drag: ReturnType<typeof startDragging> | undefined;
    function finish({ type }: Event) {
      listening.abort();
      const landing = type === "pointerup" && drag?.landing();
      drag?.end();
      setPressed(false);
      if (type === "pointerup" && !drag) return setOpen(true);
      if (landing) inOneStep(context, () => moveUnits(view, landing.dragged, landing.target));
      release(view);
      view.focus();
    }
    addEventListener(
      "pointermove",
      ({ clientY }) => {
        if (Math.abs(clientY - start.clientY) > SLACK) drag ??= startDragging(view, clientY);
        drag?.move(clientY);
      },
      { signal },
    );
    for (const end of ["pointerup", "pointercancel", "keydown"])
      addEventListener(end, finish, { signal, capture: true });
  }

  function close() {
    if (view.isDestroyed) return;
    if (view.state.selection instanceof NodeSelection) release(view);
    returnToText(context);
  }

  const { selection } = view.state;
  const node = selection instanceof NodeSelection ? selection.node : null;
  const isText = node && !node.isLeaf && !isA(node, "table", "footnoteDefinition");
  const kinds = [
    ...named("paragraph", "heading1", "heading2", "heading3", "codeBlock"),
    ...inGroups("list"),
    ...named("callout-note"),
  ];
  return (
    <div className="block-handle" style={{ left: place?.left, top: place?.top }}>
      <button
        type="button"
        tabIndex={-1}
        aria-label={words.label}
        title={words.label}
        aria-haspopup="menu"
        aria-expanded={open}
        onMouseDown={keepFocus}
        onPointerDown={press}
      >
        <GripVertical />
      </button>
      <Dropdown.Root modal={false} open={open} onOpenChange={setOpen}>
        {/* It only anchors the menu: a trigger would open it as a drag starts. */}
        <Dropdown.Trigger asChild>
          <span aria-hidden />
        </Dropdown.Trigger>
        <Dropdown.Portal>
          <Dropdown.Content
            className="popup menu"
            align="start"
            collisionPadding={8}
            aria-label={words.label}
            aria-labelledby={undefined}
            onCloseAutoFocus={instead(close)}
          >
            {isText && (
              <Submenu icon={Repeat2} label={words.turnInto}>
                <CommandItems context={context} sections={[kinds.map(turningInto)]} />
              </Submenu>
            )}
            <CommandItems
              context={context}
              sections={[named("moveUp", "moveDown", "duplicate"), named("deleteBlock")]}
            />
          </Dropdown.Content>
        </Dropdown.Portal>
      </Dropdown.Root>
    </div>
  );
}
