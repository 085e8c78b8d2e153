/** A copied link to a heading says which document it means, so it leads there from any other. */

import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { slugOf } from "../../core/headings/slugs";
import { isA } from "../../core/schema/types";

type Change = (href: string) => string;

function relinked(content: Fragment, change: Change): Fragment {
  const changed = (node: Node) =>
    (node.isLeaf ? node : node.copy(relinked(node.content, change))).mark(
      node.marks.map((mark) =>
        mark.type.name === "link"
          ? mark.type.create({ ...mark.attrs, href: change(mark.attrs.href) })
          : mark,
      ),
    );
  return Fragment.from(content.content.map(changed));
}

const inSlice = ({ content, openStart, openEnd }: Slice, change: Change) =>
  new Slice(relinked(content, change), openStart, openEnd);

/** Gives the slice as another document must have it. A heading that is copied too keeps its links. */
function leaving(slice: Slice, documentId: string): Slice {
  const copied = new Set(["#"]);
  slice.content.descendants((node) => {
    if (isA(node, "heading")) copied.add(`#${slugOf(node.textContent)}`);
  });
  return inSlice(slice, (href) =>
    href.startsWith("#") && !copied.has(href) ? `/d/${documentId}${href}` : href,
  );
}

/** Gives the slice with the links to this document's own headings made short again. */
function arriving(slice: Slice, documentId: string): Slice {
  const own = `/d/${documentId}`;
  return inSlice(slice, (href) => (href.startsWith(`${own}#`) ? href.slice(own.length) : href));
}

export const linkCopying = (documentId: string) =>
  new Plugin({
    props: {
      transformCopied: (slice) => leaving(slice, documentId),
      transformPasted: (slice) => arriving(slice, documentId),
    },
  });
