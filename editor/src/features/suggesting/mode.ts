import type { Editor } from "@tiptap/core";
import { mayComment } from "../../api/types";
import { type EditorContext, oncePer } from "../../core/context";
import { hasUnsent } from "../../core/offline/unsent";
import { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { notifyError } from "../../ui/notices";
import { type Review, reviewOf } from "../review/review";
import type { Draft } from "./draft";
import { opensSuggesting, rememberMode } from "./modeMemory";
import { words } from "./words";

/** Editing or suggesting. An editor chooses, and a commenter always suggests. */
export class Mode {
  /** Why a suggestion is not saved, or null. */
  readonly error = new Store<unknown>(null);
  draft: Draft | null = null;
  /** An editor has chosen to suggest. The page is not theirs to edit, even while it gets ready. */
  readonly isChosen: Store<boolean>;
  private isClosed = false;
  private switching = Promise.resolve();

  constructor(
    private readonly documentId: string,
    private readonly provider: Provider,
    private readonly editor: Editor,
    private readonly review: Review,
  ) {
    this.isChosen = new Store(opensSuggesting(documentId));
  }

  /** Follows the person's role, until the returned function is called. */
  open(): () => void {
    const { status } = this.provider;
    let { role } = status.get();
    const end = status.subscribe(() => {
      if (status.get().role === role) return;
      role = status.get().role;
      void this.update();
    });
    this.isClosed = false;
    void this.update();
    return () => {
      end();
      this.isClosed = true;
      this.draft?.close();
      this.draft = null;
    };
  }

  choose(suggests: boolean): Promise<void> {
    this.isChosen.set(suggests);
    rememberMode(this.documentId, suggests);
    return this.update();
  }

  /** Gives up what could not be saved. */
  discard(): Promise<void> {
    this.draft?.discard();
    this.draft = null;
    return this.update();
  }

  private update(): Promise<void> {
    this.switching = this.switching.then(() =>
      // After a failure the page stays read-only, until the person chooses to edit.
      this.settle().catch((error: unknown) => notifyError(words().suggesting.unavailable, error)),
    );
    return this.switching;
  }

  private wantsDraft(): boolean {
    const { role, unsaved } = this.provider.status.get();
    // Typing that a former editor could not save is theirs to rescue first.
    if (role === "commenter") return !unsaved;
    // Someone who can no longer suggest still sees what they had not sent, to copy or discard it.
    return mayComment(role) ? this.isChosen.get() : hasUnsent("suggestions", this.documentId);
  }

  private async settle(): Promise<void> {
    const { provider, editor } = this;
    const suggests = this.wantsDraft();
    if (suggests && !this.draft) {
      provider.setSuggestions("opening");
      const { Draft } = await import("./draft");
      if (this.isClosed) return;
      this.draft = new Draft(this.documentId, editor, provider, this.review, this.error);
    } else if (!suggests && (!this.draft || (await this.draft.flush()))) {
      this.draft?.close();
      this.draft = null;
      provider.setSuggestions(null);
    }
  }
}

export const modeOf = oncePer(
  (context: EditorContext) =>
    new Mode(context.info.id, context.provider, context.editor, reviewOf(context)),
);
