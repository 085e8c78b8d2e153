import type { NodeViewRenderer } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import type { Command } from "@tiptap/pm/state";
import type { Decoration, EditorView } from "@tiptap/pm/view";
import { button, element } from "../../core/views/element";
import { markedElement } from "../../core/views/markedElement";
import { numberIn } from "./footnotes";
import { goToCall, goToNote } from "./noteEditing";
import { noteKey, notesOf } from "./numbering";
import { words } from "./words";

function jump(view: EditorView, command: Command): void {
  command(view.state, view.dispatch, view);
  view.focus();
  // The browser keeps no cursor in a page that is only read, so nothing would scroll.
  const { node } = view.domAtPos(view.state.selection.from);
  (node instanceof Element ? node : node.parentElement)?.scrollIntoView({ block: "nearest" });
}

/** Shows `text` beside a call, until the function that it returns is called. */
function preview(call: HTMLElement, text: string): () => void {
  const tip = element("div", { class: "popup note-preview", role: "tooltip" }, text);
  document.body.append(tip);
  const { left, top, bottom } = call.getBoundingClientRect();
  const isLow = bottom + tip.offsetHeight + 16 > innerHeight;
  tip.style.top = `${isLow ? top - tip.offsetHeight - 8 : bottom + 8}px`;
  tip.style.left = `${Math.max(8, Math.min(left - 16, innerWidth - tip.offsetWidth - 8))}px`;
  const hide = () => tip.remove();
  addEventListener("scroll", hide, { capture: true, once: true });
  return hide;
}

/** A call shows its note under the pointer or when selected, and goes to it on a click. */
export const callView: NodeViewRenderer = ({ node, view, getPos, decorations }) => {
  const call = element("sup", { "data-type": "footnoteReference", role: "link" });
  let hide = () => {};

  function show() {
    const [note] = notesOf(view.state.doc).byKey.get(noteKey(node)) ?? [];
    hide();
    const text = note?.textBetween(0, note.content.size, "\n").trim();
    hide = preview(call, text || words().notes.blank);
  }

  function update(next: Node, around: readonly Decoration[]): boolean {
    const number = numberIn(around);
    if (!next.sameMarkup(node)) return false;
    call.dataset.number = String(number || "?");
    call.ariaLabel = number ? words().notes.note(number) : words().notes.blank;
    return true;
  }

  call.addEventListener("pointerenter", show);
  call.addEventListener("pointerleave", () => hide());
  call.addEventListener("click", (event) => {
    event.preventDefault();
    hide();
    jump(view, goToNote(getPos() ?? 0));
  });
  update(node, decorations);
  return {
    dom: markedElement(node, call),
    update,
    selectNode() {
      call.classList.add("ProseMirror-selectednode");
      show();
    },
    deselectNode() {
      call.classList.remove("ProseMirror-selectednode");
      hide();
    },
    destroy: () => hide(),
    stopEvent: ({ type }) => type === "mousedown",
    ignoreMutation: ({ type }) => type !== "selection",
  };
};

/** A note's number goes back to its call. One that nothing calls says so. */
export const noteView: NodeViewRenderer = ({ node, view, getPos, decorations }) => {
  const labels = words().notes;
  const contentDOM = element("div");
  const margin = element("div", { contenteditable: "false" });
  const dom = element("div", { "data-type": "footnoteDefinition" }, margin, contentDOM);
  let shown: number | undefined;

  function remove() {
    const { tr, doc } = view.state;
    const pos = getPos() ?? 0;
    view.dispatch(tr.delete(pos, pos + (doc.nodeAt(pos) as Node).nodeSize));
    view.focus();
  }

  function update(next: Node, around: readonly Decoration[]): boolean {
    const number = numberIn(around);
    if (!next.sameMarkup(node)) return false;
    if (number === shown) return true;
    shown = number;
    margin.className = number ? "note-number" : "note-uncalled";
    if (number) {
      const back = button("", () => jump(view, goToCall(node)));
      Object.assign(back, { tabIndex: -1, title: labels.back(number) });
      back.ariaLabel = back.title;
      back.dataset.number = String(number);
      margin.replaceChildren(back);
    } else margin.replaceChildren(labels.uncalled, " ", button(labels.remove, remove));
    return true;
  }

  update(node, decorations);
  return {
    dom,
    contentDOM,
    update,
    stopEvent: ({ target }) => margin.contains(target as Element),
    ignoreMutation: ({ target }) => margin.contains(target),
  };
};
