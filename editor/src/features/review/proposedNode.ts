import { DOMSerializer, type Node } from "@tiptap/pm/model";
import { element } from "../../core/views/element";
import { drawFormula, drawingOf, Preview } from "../../core/views/preview";
import { holdsNotes, type NoteNumbers, noteKey } from "../footnotes/numbering";
import { imageFrame } from "../images/imageView";

type Side = "addition" | "removal";

/** What a node that is outside the page needs to know of its document to be drawn. */
export interface Surroundings {
  documentId: string;
  noteNumbers: NoteNumbers;
}

/** Changes whenever the nodes would be drawn differently, as the key of a widget must. */
export function drawingKey(nodes: readonly Node[], { noteNumbers }: Surroundings): string {
  return JSON.stringify([nodes, nodes.some(holdsNotes) && [...noteNumbers]]);
}

/**
 * Draws a node that is only proposed, as it would look. Like the page, it loads no remote image.
 */
function drawn(node: Node, { documentId, noteNumbers }: Surroundings) {
  const { nodes, marks } = DOMSerializer.fromSchema(node.type.schema);
  const formula = (each: Node) =>
    new Preview(drawFormula(each.isBlock || each.attrs.display)).show(each.attrs.latex).dom;
  const numbered = (note: Node) => ({
    "data-number": String(noteNumbers.get(noteKey(note)) ?? "?"),
  });
  const serializer = new DOMSerializer(
    {
      ...nodes,
      image: (image) => imageFrame(image, documentId),
      inlineMath: formula,
      blockMath: (each) => element("div", { "data-type": "blockMath" }, formula(each)),
      taskItem: ({ attrs }) => ["li", { "data-box": String(attrs.checked) }, 0],
      footnoteReference: (call) => ["sup", { "data-type": "footnoteReference", ...numbered(call) }],
      footnoteDefinition: (note) => [
        "div",
        { "data-type": "footnoteDefinition" },
        ["div", { class: "note-number" }, ["span", numbered(note)]],
        ["div", 0],
      ],
      codeBlock(code) {
        const contentDOM = element("code");
        const dom = element("div", { class: "figure" }, element("pre", {}, contentDOM));
        const draw = drawingOf(code.attrs.language);
        if (draw) dom.append(new Preview(draw).show(code.textContent).dom);
        return { dom, contentDOM };
      },
    },
    marks,
  );
  return serializer.serializeNode(node);
}

export function proposedNode(
  node: Node,
  around: Surroundings,
  side: Side = "addition",
): HTMLElement {
  const dom = drawn(node, around) as HTMLElement;
  dom.classList.add(`proposed-${side}`);
  return dom;
}

export function proposedWords(
  nodes: readonly Node[],
  around: Surroundings,
  side: Side,
): HTMLElement {
  const dom = element(side === "addition" ? "ins" : "del", { class: `proposed-${side}` });
  dom.append(...nodes.map((node) => drawn(node, around)));
  return dom;
}
