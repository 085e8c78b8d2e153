import type { Editor } from "@tiptap/core";
import { api } from "../api/api";
import type { Edit } from "../api/types";
import { flattened } from "../editing/changeMap";
import { words } from "../i18n/language";
import { notifyError } from "../shell/notices";
import { Store } from "../shell/store";
import { numbersWith } from "../sync/editSteps";
import type { Provider } from "../sync/provider";
import type { Edits } from "./edits";
import { type Proposal, scrollToProposal, shownProposals, showProposals } from "./inlineProposals";
import { place } from "./placement";

const TYPING_PAUSE_MS = 700;

export const changeName = (edit: Edit, number: number) => `${edit.id}:${number}`;

/** Such a change is reviewed in its card: the page has no text of it to draw. */
export function isLookAlone({ changes }: Edit, number: number): boolean {
  const change = changes[number];
  return change?.look !== undefined && change.diff.length === 0;
}

/** Keeps the proposed changes drawn in the page, and knows those that no longer fit it. */
export class Review {
  /** By `changeName`. */
  readonly conflicts = new Store<ReadonlySet<string>>(new Set());
  private open: Edit[] = [];
  private timer: number | undefined;
  private round = 0;
  /** The text under each proposal when the server last placed it; null if one could not be. */
  private placedOver: string | null = "";
  private wanted: string | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly provider: Provider,
    private readonly edits: Edits,
  ) {
    editor.on("update", this.onTyping);
  }

  /** Draws what these edits still propose, and nothing else. */
  show(edits: Edit[]): void {
    const names = (all: Edit[]) =>
      all.flatMap((edit) => numbersWith(edit, "proposed").map((n) => changeName(edit, n)));
    const proposed = names(edits);
    if (proposed.join() === names(this.open).join()) return;
    this.open = edits.filter((edit) => edit.status === "proposed");
    const still = new Set(proposed);
    const { view, state } = this.editor;
    showProposals(
      view,
      shownProposals(state).filter((each) => still.has(each.name)),
    );
    this.redraw();
  }

  /** Scrolls to a change, now or as soon as it is drawn. */
  reveal(name: string): void {
    const isDrawn = shownProposals(this.editor.state).some((each) => each.name === name);
    this.wanted = isDrawn ? null : name;
    scrollToProposal(this.editor.view, name);
  }

  redraw(): void {
    clearTimeout(this.timer);
    this.draw(++this.round).catch((error: unknown) => {
      // The card still shows the changes, and the page says when it is offline.
      console.warn("The proposed changes could not be placed.", error);
      this.placedOver = null;
    });
  }

  destroy(): void {
    this.round++;
    clearTimeout(this.timer);
    this.editor.off("update", this.onTyping);
  }

  private async draw(round: number): Promise<void> {
    const { open, editor } = this;
    if (open.length === 0) return;
    await this.provider.whenSaved();
    const previews = await Promise.all(open.map((edit) => api.previewEdit(edit.id)));
    if (round !== this.round || editor.isDestroyed) return;

    const earlier = new Map(shownProposals(editor.state).map((each) => [each.name, each]));
    const proposals: Proposal[] = [];
    const conflicts = new Set<string>();
    let isBehind = false;
    open.forEach((edit, at) => {
      const fitting = new Map(previews[at]?.changes.map((each) => [each.number, each]));
      for (const number of numbersWith(edit, "proposed")) {
        const [name, preview] = [changeName(edit, number), fitting.get(number)];
        if (preview && isLookAlone(edit, number)) continue;
        const fresh = preview && place(preview, editor.state.doc);
        const placement = fresh === null ? earlier.get(name) : fresh;
        if (placement) proposals.push({ ...placement, name, decide: this.decider(edit, number) });
        if (!preview) conflicts.add(name);
        isBehind ||= fresh === null;
      }
    });
    showProposals(editor.view, proposals);
    this.conflicts.set(conflicts);
    this.placedOver = isBehind || conflicts.size > 0 ? null : this.textUnderProposals();
    if (isBehind) this.redrawSoon();
    if (this.wanted && !editor.view.hasFocus()) this.reveal(this.wanted);
    this.wanted = null;
  }

  private decider(edit: Edit, number: number): Proposal["decide"] {
    let isBusy = false;
    return (action) => {
      if (isBusy) return;
      isBusy = true;
      this.edits.settle(edit.id, action, [number]).catch((error: unknown) => {
        isBusy = false;
        notifyError(words().edit.notSettled, error);
      });
    };
  }

  private textUnderProposals(): string {
    const { state } = this.editor;
    const under = ({ from, to }: Proposal) => flattened(state.doc.slice(from, to).content.content);
    return shownProposals(state).map(under).join("");
  }

  private redrawSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.redraw(), TYPING_PAUSE_MS);
  }

  /** Typing elsewhere only moves a proposal. Typing under it may put it in conflict. */
  private readonly onTyping = () => {
    if (this.open.length > 0 && this.textUnderProposals() !== this.placedOver) this.redrawSoon();
  };
}
