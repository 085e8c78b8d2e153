import { DOMSerializer, type Node } from "@tiptap/pm/model";
import { element } from "../views/element";
import { imageFrame } from "../views/imageView";
import { drawFormula, drawingOf, Preview } from "../views/preview";

type Side = "addition" | "removal";

/** A node that is only proposed, as it would look. Like the page, it loads no remote image. */
function drawn(node: Node, documentId: string) {
  const { nodes, marks } = DOMSerializer.fromSchema(node.type.schema);
  const formula = (each: Node) =>
    new Preview(drawFormula(each.isBlock || each.attrs.display)).show(each.attrs.latex).dom;
  const serializer = new DOMSerializer(
    {
      ...nodes,
      image: (image) => imageFrame(image, documentId),
      inlineMath: formula,
      blockMath: (each) => element("div", { "data-type": "blockMath" }, formula(each)),
      taskItem: ({ attrs }) => ["li", { "data-box": String(attrs.checked) }, 0],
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

export function proposedNode(node: Node, documentId: string, side: Side = "addition"): HTMLElement {
  const dom = drawn(node, documentId) as HTMLElement;
  dom.classList.add(`proposed-${side}`);
  return dom;
}

export function proposedWords(nodes: readonly Node[], documentId: string, side: Side): HTMLElement {
  const dom = element(side === "addition" ? "ins" : "del", { class: `proposed-${side}` });
  dom.append(...nodes.map((node) => drawn(node, documentId)));
  return dom;
}
