import type { NodeViewRenderer } from "@tiptap/core";
import { yUndoPluginKey } from "@tiptap/y-tiptap";
import { chosenWidths, setWidths, shownWidths, sum, withEdgeMoved } from "../editing/columnWidths";
import { element } from "./element";

/** How near to a column's edge the pointer takes hold of it, in pixels. */
const REACH = 5;

/** A wide table scrolls inside its own frame. The edges between its columns can be dragged. */
export const tableView: NodeViewRenderer = ({ node, view, getPos }) => {
  const contentDOM = element("tbody");
  const columns = element("colgroup");
  const table = element("table", {}, columns, contentDOM);
  const dom = element("div", { "data-type": "table" }, table);
  let chosen = chosenWidths(node);

  function draw(widths: number[]) {
    const isSized = widths.every(Boolean);
    const total = sum(widths);
    table.classList.toggle("sized", isSized);
    table.style.setProperty("--least", `min(${total}px, ${widths.length * 6}em)`);
    columns.replaceChildren(
      ...widths.map((width) => {
        const column = element("col");
        if (width) column.style.width = isSized ? `${(100 * width) / total}%` : `${width}px`;
        return column;
      }),
    );
  }

  /** Gives the column whose far edge is under the pointer, or -1. */
  function edgeAt({ clientX, target }: MouseEvent): number {
    const cell = (target as Element).closest("td, th");
    if (!view.editable || cell?.closest("table") !== table) return -1;
    const isNear = (x: number) => Math.abs(x - clientX) <= REACH;
    const { left, right } = cell.getBoundingClientRect();
    if (!isNear(left) && !isNear(right)) return -1;
    return [...columns.children]
      .slice(0, -1)
      .findIndex((column) => isNear(column.getBoundingClientRect().right));
  }

  function drag(start: MouseEvent) {
    const edge = start.button === 0 ? edgeAt(start) : -1;
    if (edge < 0) return;
    start.preventDefault();
    const widths = shownWidths(dom);
    const at = ({ clientX }: MouseEvent) => withEdgeMoved(widths, edge, clientX - start.clientX);
    const preview = (event: MouseEvent) => draw(at(event));
    function drop(event: MouseEvent) {
      removeEventListener("mousemove", preview);
      draw(chosen);
      const pos = getPos();
      // A colleague may have removed the table or a column meanwhile.
      if (pos === undefined || chosen.length !== widths.length || event.clientX === start.clientX)
        return;
      const steps = yUndoPluginKey.getState(view.state)?.undoManager;
      steps?.stopCapturing();
      view.dispatch(setWidths(view.state.tr, pos + 1, at(event)));
      steps?.stopCapturing();
    }
    addEventListener("mousemove", preview);
    addEventListener("mouseup", drop, { once: true });
  }

  table.addEventListener("mousedown", drag);
  table.addEventListener("mousemove", (event) => {
    if (event.buttons === 0) table.classList.toggle("on-edge", edgeAt(event) >= 0);
  });
  draw(chosen);
  return {
    dom,
    contentDOM,
    update(next) {
      if (next.type !== node.type) return false;
      const widths = chosenWidths(next);
      if (String(widths) !== String(chosen)) draw(widths);
      chosen = widths;
      return true;
    },
    ignoreMutation: ({ type, target }) => type !== "selection" && !contentDOM.contains(target),
  };
};
