/** Keeps the server's copy of a person's suggestions in step with their page. */

import type { Node } from "@tiptap/pm/model";
import { api } from "../../api/api";
import { isOutOfReach } from "../../api/request";
import { type PendingEdit, suggestions } from "../../api/reviewing";
import { Problem } from "../../i18n/problem";
import { changedBlocks, overlap, type Range, signature } from "../review/differences";
import { indexOf } from "../review/placement";
import type { DraftState } from "./keptDraft";
import { blocksIn, merge, moved, widened, withBlocks } from "./merge";

interface Page {
  documentId: string;
  doc(): Node;
  /** What the server holds has changed from `old` to `fresh`, and not by this page's doing. */
  follow(old: Node, fresh: Node): void;
  /** A suggestion has left for the server, or its answer has come. */
  postingChanged(): void;
}

/** A range of shared blocks on its way, with the shared document before and after its change. */
interface Post {
  range: Range;
  from: Node;
  to: Node;
  replaces: string | undefined;
}

const isOwn = ({ mine, origin }: PendingEdit) => mine && origin === "suggestion";
const fits = ({ preview, changes }: PendingEdit) => preview.length === changes.length;
const isSettled = (error: unknown) => error instanceof Problem && [404, 409].includes(error.status);

export class Posting {
  /** The shared document, with the suggestions that the server holds. */
  private posted: Node;
  /** The shared blocks that each of those changes. */
  private readonly held = new Map<string, Range>();
  /** A suggestion has a new id each time that it is posted. */
  private readonly successors = new Map<string, string | null>();
  /** It stays after a request that had no answer, until the list tells whether it arrived. */
  private post: Post | null = null;
  private writing: Promise<unknown> | null = null;
  private writes = 0;

  constructor(
    public shared: Node,
    private readonly page: Page,
  ) {
    this.posted = shared;
  }

  get isInDoubt(): boolean {
    return this.post !== null && this.writing === null;
  }

  /** Describes the draft, so that `resume` can go on with it after a reload. */
  get state(): DraftState {
    const { shared, posted, post } = this;
    return {
      shared,
      posted,
      page: this.page.doc(),
      held: [...this.held],
      post: post && {
        range: post.range,
        to: merge(post.from, post.to, shared),
        replaces: post.replaces,
      },
    };
  }

  /** Goes on from an earlier state. Returns its page, with what others have changed since. */
  resume({ shared, posted, page, held, post }: DraftState): Node {
    const now = this.shared;
    this.shared = shared;
    this.posted = posted;
    this.held.clear();
    for (const [id, range] of held) this.held.set(id, range);
    this.post = post && { ...post, from: shared };
    this.advanceTo(now);
    return merge(posted, page, this.posted, true);
  }

  /** Whether the page shows this suggestion, or a later state of it, as its own text. */
  holds = (id: string) => this.held.has(id) || this.successors.has(id);

  latest(id: string): string {
    const next = this.successors.get(id);
    return next ? this.latest(next) : id;
  }

  /** Gives the ranges of shared blocks in which the page differs from what the server holds. */
  unsent(): Range[] {
    const { posted } = this;
    const doc = this.page.doc();
    const wanted = this.changesIn(doc);
    const sent = this.changesIn(posted);
    const all = [...wanted, ...sent, ...this.held.values()];
    const ranges = new Map(all.map((it) => widened(it, all)).map((it) => [it.start, it]));
    const text = (side: Node, range: Range) => blocksIn(side, range).map(signature).join();
    return [...ranges.values()].filter(
      (it) => text(doc, moved(it, wanted)) !== text(posted, moved(it, sent)),
    );
  }

  receive(shared: Node): void {
    const old = this.posted;
    this.advanceTo(shared);
    this.page.follow(old, this.posted);
  }

  private advanceTo(shared: Node): void {
    const hunks = this.changesIn(shared);
    this.posted = merge(this.shared, this.posted, shared);
    this.shared = shared;
    if (this.post) this.post.range = moved(this.post.range, hunks);
    const sent = this.changesIn(this.posted);
    for (const [id, range] of this.held) {
      const left = sent.filter((each) => overlap(each, moved(range, hunks)));
      const first = left[0];
      const last = left.at(-1);
      if (first && last) this.held.set(id, { start: first.start, stop: last.stop });
      else this.held.delete(id);
    }
  }

  async send(range: Range): Promise<void> {
    this.writes++;
    try {
      this.writing = this.write(range);
      await this.writing;
    } finally {
      this.writing = null;
      this.writes++;
      this.page.postingChanged();
    }
  }

  /** Call this before asking for the pending edits, and its result with them. */
  awaitList(): (edits: PendingEdit[]) => Promise<void> {
    const { writes } = this;
    return async (edits) => {
      await Promise.allSettled([this.writing]);
      // A list that crossed a post may be older than it. Another follows.
      if (writes === this.writes && !this.writing) this.agreeWith(edits.filter(isOwn));
    };
  }

  private changesIn(doc: Node) {
    return changedBlocks(this.shared.children, doc.children);
  }

  private async write(range: Range): Promise<void> {
    const { shared, page } = this;
    const wanted = this.changesIn(page.doc());
    const after = blocksIn(page.doc(), moved(range, wanted));
    const [replaces, ...absorbed] = [...this.held].flatMap(([id, at]) =>
      overlap(at, range) ? id : [],
    );
    const post = { range, from: shared, to: withBlocks(shared, range, after), replaces };
    const json = (blocks: Node[]) => blocks.map((block) => block.toJSON());
    const change = {
      index: range.start,
      before: json(blocksIn(shared, range)),
      after: json(after),
    };
    this.post = post;
    page.postingChanged();
    try {
      // These go first: left beside the one that takes them in, they could be accepted twice.
      for (const id of absorbed) await this.withdraw(id);
      const made = wanted.some((each) => overlap(each, range))
        ? await suggestions.make(page.documentId, { ...change, replaces }).catch(noneIfNoChange)
        : null;
      if (!made && replaces) await this.withdraw(replaces);
      this.arrived(post, made?.id ?? null);
    } catch (error) {
      if (!isOutOfReach(error)) this.post = null;
      throw error;
    }
  }

  private async withdraw(id: string): Promise<void> {
    await api.settleEdit(id, "reject").catch((error: unknown) => {
      if (!isSettled(error)) throw error;
    });
    this.posted = this.without(id);
    this.successors.set(id, null);
  }

  private arrived({ range, from, to, replaces }: Post, id: string | null): void {
    this.post = null;
    // Others may have typed since.
    const alone = merge(from, to, this.shared);
    const made = this.changesIn(alone);
    const sent = this.changesIn(this.posted);
    const whole = widened(range, [...made, ...sent]);
    this.posted = withBlocks(this.posted, moved(whole, sent), blocksIn(alone, moved(whole, made)));
    if (replaces) {
      this.held.delete(replaces);
      this.successors.set(replaces, id);
    }
    if (id) this.held.set(id, range);
  }

  /** Forgets a suggestion, and returns `posted` as it is without it. */
  private without(id: string): Node {
    const { shared, posted } = this;
    const held = this.held.get(id);
    if (!held) return posted;
    this.held.delete(id);
    const sent = this.changesIn(posted);
    const range = widened(held, sent);
    return withBlocks(posted, moved(range, sent), blocksIn(shared, range));
  }

  private agreeWith(own: PendingEdit[]): void {
    const { post } = this;
    const isAt = ({ preview }: PendingEdit, { start, stop }: Range) =>
      preview.some(({ index }) => start <= index && index <= stop);
    const found = post && own.findLast((edit) => !this.holds(edit.id) && isAt(edit, post.range));
    if (found) this.arrived(post, found.id);
    this.post = null;

    const old = this.posted;
    const unsent = this.unsent();
    for (const [id, range] of this.held) {
      const edit = own.find((each) => each.id === id);
      // One that no longer fits stays if it is being typed in: the next post makes it fit.
      if (edit && (fits(edit) || unsent.some((each) => overlap(each, range)))) continue;
      this.posted = this.without(id);
    }
    for (const edit of own) if (!this.holds(edit.id) && fits(edit)) this.adopt(edit);
    if (this.posted !== old) this.page.follow(old, this.posted);
  }

  /** Takes an earlier suggestion into the page, unless another is already in those blocks. */
  private adopt({ id, preview }: PendingEdit): void {
    const { shared } = this;
    const read = shared.type.schema.nodeFromJSON;
    let base = shared;
    let suggested = shared;
    for (const change of [...preview].reverse()) {
      const start = indexOf(change, shared);
      if (start === null) return;
      const range = { start, stop: start + change.blocks.length };
      base = withBlocks(base, range, change.blocks.map(read));
      suggested = withBlocks(suggested, range, change.after.map(read));
    }
    const alone = merge(base, suggested, shared);
    const hunks = this.changesIn(alone);
    const first = hunks[0];
    const last = hunks.at(-1);
    if (!first || !last) return;
    const range = { start: first.start, stop: last.stop };
    if ([...this.held.values()].some((each) => overlap(each, range))) return;
    this.posted = merge(shared, alone, this.posted);
    this.held.set(id, range);
  }
}

/** The server may read two texts as one, where they differ by nothing that it stores. */
function noneIfNoChange(error: unknown): null {
  if (error instanceof Problem && error.code === "no_change") return null;
  throw error;
}
