import type { EditorView } from "@tiptap/pm/view";
import { boxOf, scrollerOf } from "../../core/editing/geometry";
import { element } from "../../core/views/element";
import { isList, selectedUnits, unitAt } from "./moving";

/** Within this many pixels of the scroller's edge, the page scrolls under a dragged block. */
const EDGE = 56;

/** Finds the item or the block at this height, wherever the pointer is across the page. */
export function unitAtHeight(view: EditorView, y: number): number | null {
  const { left, width, top, bottom } = view.dom.getBoundingClientRect();
  const found = view.posAtCoords({
    left: left + width / 2,
    top: Math.max(top + 1, Math.min(y, bottom - 1)),
  });
  if (!found) return null;
  const { doc } = view.state;
  const inner = found.inside >= 0 ? doc.nodeAt(found.inside) : null;
  const $pos = doc.resolve(inner && !isList(inner) ? found.inside : found.pos);
  // Past the last block or item, there is only the one before.
  return (
    unitAt($pos) ?? ($pos.nodeBefore && unitAt(doc.resolve($pos.pos - $pos.nodeBefore.nodeSize)))
  );
}

function landingAt(view: EditorView, y: number) {
  const { doc } = view.state;
  const dragged = selectedUnits(view.state);
  const unit = unitAtHeight(view, y);
  if (!dragged || unit === null) return null;
  const pos = isList(doc.resolve(dragged.from).parent) ? unit : doc.resolve(unit).before(1);
  const { left, width, top, bottom } = boxOf(view, pos);
  const isBelow = y > (top + bottom) / 2;
  const target = pos + (isBelow ? (doc.nodeAt(pos)?.nodeSize ?? 0) : 0);
  if (dragged.from <= target && target <= dragged.to) return null;
  return { dragged, target, left, width, top: isBelow ? bottom + 2 : top - 4 };
}

/** Shows where the selected block would land, until `end`. The selection follows others' typing. */
export function startDragging(view: EditorView, startY: number) {
  const scroller = scrollerOf(view);
  const line = document.body.appendChild(element("div", { class: "landing-line" }));
  let y = startY;
  let frame = requestAnimationFrame(draw);

  function landing() {
    const { top, bottom } = scroller.getBoundingClientRect();
    return landingAt(view, Math.max(top + 1, Math.min(y, bottom - 1)));
  }

  function draw() {
    const { top, bottom } = scroller.getBoundingClientRect();
    scroller.scrollTop += (Math.max(0, y - bottom + EDGE) - Math.max(0, top + EDGE - y)) / 3;
    const place = landing();
    line.hidden = !place;
    for (const side of ["left", "top", "width"] as const)
      line.style[side] = `${place?.[side] ?? 0}px`;
    frame = requestAnimationFrame(draw);
  }

  return {
    move(to: number) {
      y = to;
    },
    landing,
    end() {
      cancelAnimationFrame(frame);
      line.remove();
    },
  };
}
