import type { Editor } from "@tiptap/core";
import { Refreshing } from "../../api/refreshing";
import { type PendingEdit, suggestions } from "../../api/reviewing";
import { type Edit, mayComment } from "../../api/types";
import { forkOf } from "../../core/collaboration/fork";
import { type EditorContext, oncePer } from "../../core/context";
import { flattened } from "../../core/editing/changeMap";
import { Store } from "../../state/store";
import { numbersWith } from "../../sync/editSteps";
import type { Provider } from "../../sync/provider";
import { maySettle } from "../../sync/status";
import { notify, notifyError } from "../../ui/notices";
import { type Edits, editsOf } from "./edits";
import {
  type Decision,
  mapPlacement,
  type Proposal,
  scrollToProposal,
  shownProposals,
  showProposals,
} from "./inlineProposals";
import { words } from "./words";

const TYPING_PAUSE_MS = 700;

export const changeName = (edit: Edit, number: number) => `${edit.id}:${number}`;

/**
 * Says whether a change touches only the template. Such a change is reviewed in a card: the page
 * has no text of it to draw.
 */
export function isTemplateOnly({ changes }: Edit, number: number): boolean {
  const change = changes[number];
  return change?.look !== undefined && change.diff.length === 0;
}

/** What is decided at once: all of a person's suggestion, or one change of any other edit. */
export interface Item {
  name: string;
  edit: PendingEdit;
  numbers: number[];
  fits: boolean;
}

function itemsOf(edit: PendingEdit): Item[] {
  const proposed = numbersWith(edit, "proposed");
  const fitting = new Set(edit.preview.map(({ number }) => number));
  const groups = edit.origin === "suggestion" ? [proposed] : proposed.map((number) => [number]);
  return groups.map((numbers) => ({
    name: changeName(edit, numbers[0] as number),
    edit,
    numbers,
    fits: numbers.every((number) => fitting.has(number)),
  }));
}

export function authorOf({ origin, author }: PendingEdit): string {
  const { chatFor, programOf, replacingFor } = words().review;
  if (origin === "chat") return chatFor(author);
  if (origin === "replace") return replacingFor(author);
  return origin === "mcp" ? programOf(author) : author;
}

/** What the review needs to know of the suggestions that this person is typing. */
export interface OwnSuggestions {
  /** Sends what has been typed so far. */
  flush(): Promise<unknown>;
  posting: {
    /** Gives the id of the edit that has replaced this one, as its author went on typing. */
    latest(editId: string): string;
    /** Says whether the page already shows this edit, as typed text. */
    holds(editId: string): boolean;
    /** Is called before the pending edits are asked for, and its result with the answer. */
    awaitList(): (edits: PendingEdit[]) => unknown;
  };
}

/** All that is proposed in a document, by people or by the chat, kept drawn in the page. */
export class Review {
  readonly items = new Store<Item[]>([]);
  private readonly list = new Refreshing(
    () => this.load(),
    (error) => {
      // What is drawn stays, and the page says when it is offline.
      console.warn("The proposed changes could not be placed.", error);
      this.placedOver = null;
    },
  );
  readonly refresh = this.list.now;
  /** The text under each proposal when the server last placed it; null if one could not be. */
  private placedOver: string | null = "";
  private wanted: string | null = null;
  private visited: string | null = null;
  private draft: OwnSuggestions | null = null;
  private readonly deciding = new Set<string>();

  constructor(
    private readonly documentId: string,
    private readonly editor: Editor,
    private readonly provider: Provider,
    private readonly edits: Edits,
  ) {}

  /** Follows the server, until the returned function is called. */
  open(): () => void {
    const { editor, provider } = this;
    editor.on("update", this.onTyping);
    const end = this.list.follow(provider.news.edits, provider.news.connections);
    return () => {
      editor.off("update", this.onTyping);
      end();
    };
  }

  /** A draft shows its author's suggestions itself, until the returned function is called. */
  drawBeside(draft: OwnSuggestions): () => void {
    this.draft = draft;
    void this.refresh();
    return () => {
      this.draft = null;
      void this.refresh();
    };
  }

  /** Scrolls to a change, now or as soon as it is drawn. */
  reveal(name: string): void {
    const isDrawn = shownProposals(this.editor.state).some((each) => each.name === name);
    this.wanted = isDrawn ? null : name;
    scrollToProposal(this.editor.view, name);
  }

  /** Gives the focus to the next proposal or the previous one, at first from the cursor. */
  step(by: 1 | -1): void {
    const { view, state } = this.editor;
    const all = shownProposals(state).filter((each) => each.choices);
    all.sort((one, other) => one.to - other.to);
    const last = view.hasFocus() ? -1 : all.findIndex(({ name }) => name === this.visited);
    const passed = all.filter(({ to }) => to <= state.selection.head).length;
    const next = all.at((last < 0 ? passed + Math.min(by, 0) : last + by) % all.length);
    if (!next) return;
    this.visited = next.name;
    scrollToProposal(view, next.name)?.focus({ preventScroll: true });
  }

  /** Gives what this person may do with it. */
  decisions({ edit, fits }: Item): Decision[] {
    const status = this.provider.status.get();
    const withdraws = edit.mine && !["chat", "mcp", "replace"].includes(edit.origin);
    if (!maySettle(status)) return edit.mine && mayComment(status.role) ? ["withdraw"] : [];
    return [withdraws ? "withdraw" : "reject", ...(fits ? (["accept"] as const) : [])];
  }

  async decide({ name, edit, numbers }: Item, decision: Decision): Promise<void> {
    if (this.deciding.has(name)) return;
    this.deciding.add(name);
    try {
      const id = await this.latest(edit.id);
      const only = id === edit.id ? numbers : undefined;
      await this.edits.settle(id, decision === "accept" ? "accept" : "reject", only);
    } catch (error) {
      notifyError(words().edit.notSettled, error);
    }
    await this.refresh();
    this.deciding.delete(name);
  }

  /**
   * Accepts or rejects the proposals that are listed here. One that has just come or grown has not
   * been seen, and is left.
   */
  async decideAll(decision: "accept" | "reject"): Promise<void> {
    const { provider } = this;
    // Text from a private source is accepted only in its card, which says who would read it.
    const isHeld = ({ edit }: Item) => decision === "accept" && edit.reason === "private_source";
    const items = this.items.get().filter((item) => !isHeld(item));
    const listed = [...new Set(items.map(({ edit }) => edit.id))];
    if (items.length < this.items.get().length) {
      notify({ tone: "warning", title: words().review.held, lines: [] });
    }
    try {
      const ids = await Promise.all(listed.map((id) => this.latest(id)));
      await provider.whenSaved();
      const claim = provider.history.awaitEdit();
      provider.history.takeTogether(ids);
      const choice = { ids, decision, tab: provider.tab };
      const { done, left } = await suggestions.settle(this.documentId, choice);
      if (decision === "accept") done.forEach(claim);
      if (left.length > 0) {
        notify({ tone: "warning", title: words().review.left(left.length), lines: [] });
      }
    } catch (error) {
      notifyError(words().edit.notSettled, error);
    }
    await this.refresh();
  }

  private async latest(id: string): Promise<string> {
    await this.draft?.flush();
    return this.draft?.posting.latest(id) ?? id;
  }

  private async load(): Promise<void> {
    await this.provider.whenSynced();
    const tellDraft = this.draft?.posting.awaitList();
    const { draft } = this;
    const { edits } = await suggestions.pending(this.documentId);
    if (this.editor.isDestroyed) return;
    if (draft === this.draft) await tellDraft?.(edits);
    if (edits.length > 0 || this.items.get().length > 0) await this.draw(edits.flatMap(itemsOf));
  }

  private async draw(items: Item[]): Promise<void> {
    const { place } = await import("./placement");
    if (this.editor.isDestroyed) return;
    const { view, state } = this.editor;
    const fork = forkOf(state);
    const earlier = new Map(shownProposals(state).map((each) => [each.name, each]));
    let isBehind = false;
    const proposals = items.flatMap((item) => {
      const { edit, numbers } = item;
      const shown = edit.preview.filter(
        ({ number }) => item.fits && numbers.includes(number) && !isTemplateOnly(edit, number),
      );
      return shown.flatMap((preview, at): Proposal | [] => {
        const name = at === shown.length - 1 ? item.name : `${item.name}+${at}`;
        const fresh = place(preview, fork?.shared ?? state.doc);
        isBehind ||= !fresh;
        const placement =
          fresh && fork ? mapPlacement(fresh, fork.map) : (fresh ?? earlier.get(name));
        if (!placement) return [];
        return {
          ...placement,
          ...(this.draft?.posting.holds(edit.id) && { replacements: [] }),
          name,
          author: authorOf(edit),
          choices: name === item.name ? this.decisions(item) : null,
          decide: (decision) => this.decide(item, decision),
        };
      });
    });
    showProposals(view, proposals);
    this.items.set(items);
    this.placedOver =
      isBehind || items.some(({ fits }) => !fits) ? null : this.textUnderProposals();
    if (isBehind) this.list.after(TYPING_PAUSE_MS);
    if (this.wanted && !view.hasFocus()) this.reveal(this.wanted);
    else this.wanted = null;
  }

  private textUnderProposals(): string {
    const { state } = this.editor;
    const under = ({ from, to }: Proposal) => flattened(state.doc.slice(from, to).content.content);
    return shownProposals(state).map(under).join("");
  }

  /** Typing elsewhere only moves a proposal. Typing under it may put it in conflict. */
  private readonly onTyping = () => {
    if (this.items.get().length > 0 && this.textUnderProposals() !== this.placedOver) {
      this.list.after(TYPING_PAUSE_MS);
    }
  };
}

export const reviewOf = oncePer(
  (context: EditorContext) =>
    new Review(context.info.id, context.editor, context.provider, editsOf(context)),
);
