import type { Node } from "@tiptap/pm/model";

export type Placed = [node: Node, pos: number];

/**
 * Makes a function that lists a document's wanted nodes, in order. It reads again only the
 * top-level blocks that it has not seen.
 */
export function finder(
  isWanted: (node: Node) => boolean,
  mayHold: (node: Node) => boolean = () => true,
): (doc: Node) => Placed[] {
  const byBlock = new WeakMap<Node, Placed[]>();

  function read(block: Node): Placed[] {
    const found: Placed[] = [];
    const visit = (node: Node, offset: number) => {
      if (isWanted(node)) found.push([node, offset]);
      return mayHold(node);
    };
    if (visit(block, 0)) block.descendants((node, pos) => visit(node, pos + 1));
    byBlock.set(block, found);
    return found;
  }

  return (doc) => {
    const all: Placed[] = [];
    doc.forEach((block, start) => {
      for (const [node, at] of byBlock.get(block) ?? read(block)) all.push([node, start + at]);
    });
    return all;
  };
}
