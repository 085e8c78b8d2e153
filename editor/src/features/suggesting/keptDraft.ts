/**
 * A draft as the browser keeps it through a reload. Only the blocks that it changes are written
 * out. The others are named by a hash, and looked for in the document that is there by then.
 */

import type { JSONContent } from "@tiptap/core";
import { Fragment, type Node } from "@tiptap/pm/model";
import { changedBlocks, type Range, signature } from "../review/differences";
import { withBlocks } from "./merge";

/** All that a draft needs to go on. Each range is one of the blocks of `shared`. */
export interface DraftState {
  shared: Node;
  /** The shared document with the suggestions that the server holds. */
  posted: Node;
  page: Node;
  /** The blocks that each of those suggestions changes, by its id. */
  held: [string, Range][];
  /** A suggestion that was sent and had no answer, and the shared document with it. */
  post: { range: Range; to: Node; replaces: string | undefined } | null;
}

/** The blocks that take the place of a range of the shared ones. */
type Splice = Range & { blocks: JSONContent[] };

export interface KeptDraft {
  shared: (number | JSONContent)[];
  posted: Splice[];
  page: Splice[];
  held: [string, Range][];
  post: { range: Range; to: Splice[]; replaces: string | undefined } | null;
}

const hashes = new WeakMap<Node, number>();

/** This is FNV-1a, over the block's signature. */
function hashOf(block: Node): number {
  let hash = hashes.get(block);
  if (hash === undefined) {
    hash = 0x811c9dc5;
    for (const letter of signature(block)) {
      hash = Math.imul(hash ^ (letter.codePointAt(0) as number), 0x01000193);
    }
    hashes.set(block, hash);
  }
  return hash;
}

export function keptDraft({ shared, held, ...state }: DraftState): KeptDraft {
  const splices = (doc: Node): Splice[] =>
    changedBlocks(shared.children, doc.children).map(({ start, stop, newStart, newStop }) => ({
      start,
      stop,
      blocks: doc.children.slice(newStart, newStop).map((block) => block.toJSON()),
    }));
  const posted = splices(state.posted);
  const page = splices(state.page);
  const post = state.post && { ...state.post, to: splices(state.post.to) };
  const ranges = [...posted, ...page, ...held.map(([, range]) => range)];
  if (post) ranges.push(post.range, ...post.to);
  const isChanged = (index: number) =>
    ranges.some((range) => range.start <= index && index < range.stop);
  const blocks = shared.children.map((child, index) =>
    isChanged(index) ? child.toJSON() : hashOf(child),
  );
  return { shared: blocks, posted, page, held, post };
}

/** A block that others have changed since is left out, so that a merge with `now` adds it. */
export function restoredDraft(kept: KeptDraft, now: Node): DraftState {
  const read = now.type.schema.nodeFromJSON;
  const byHash = new Map(now.children.map((block) => [hashOf(block), block]));
  const found = kept.shared.map((it) => (typeof it === "number" ? byHash.get(it) : read(it)));
  const shared = now.copy(Fragment.from(found.filter((block) => block !== undefined)));
  const indexOf = (index: number) => found.slice(0, index).filter(Boolean).length;
  const rangeOf = ({ start, stop }: Range) => ({ start: indexOf(start), stop: indexOf(stop) });
  const spliced = (splices: Splice[]) =>
    splices.reduceRight((doc, it) => withBlocks(doc, rangeOf(it), it.blocks.map(read)), shared);
  const { post } = kept;
  return {
    shared,
    posted: spliced(kept.posted),
    page: spliced(kept.page),
    held: kept.held.map(([id, range]) => [id, rangeOf(range)]),
    post: post && { ...post, range: rangeOf(post.range), to: spliced(post.to) },
  };
}
