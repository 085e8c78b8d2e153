import type { Editor } from "@tiptap/core";
import { mayComment } from "../api/types";
import { words } from "../i18n/language";
import type { Review } from "../review/review";
import { notifyError } from "../shell/notices";
import { Store } from "../shell/store";
import type { Provider } from "../sync/provider";
import type { Draft } from "./draft";

/** Editing or suggesting. An editor chooses, and a commenter always suggests. */
export class Mode {
  /** Why a suggestion is not saved, or null. */
  readonly error = new Store<unknown>(null);
  draft: Draft | null = null;
  private isChosen = false;
  private isClosed = false;
  private switching = Promise.resolve();

  constructor(
    private readonly documentId: string,
    private readonly provider: Provider,
    private readonly editor: Editor,
    private readonly review: Review,
  ) {}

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
    this.isChosen = suggests;
    return this.update();
  }

  /** Gives up what could not be saved. */
  discard(): Promise<void> {
    this.draft?.close();
    this.draft = null;
    return this.update();
  }

  private update(): Promise<void> {
    this.switching = this.switching.then(() =>
      this.settle().catch((error: unknown) => {
        this.provider.setDraft(null);
        notifyError(words().suggesting.unavailable, error);
      }),
    );
    return this.switching;
  }

  private async settle(): Promise<void> {
    const { provider, editor } = this;
    const { role, unsaved } = provider.status.get();
    // Typing that a former editor could not save is theirs to rescue first.
    const suggests = role === "commenter" ? !unsaved : this.isChosen && mayComment(role);
    if (suggests && !this.draft) {
      provider.setDraft("opening");
      const { Draft } = await import("./draft");
      if (this.isClosed) return;
      this.draft = new Draft(this.documentId, editor, provider, this.review, this.error);
    } else if (!suggests && (!this.draft || (await this.draft.flush()))) {
      this.draft?.close();
      this.draft = null;
      provider.setDraft(null);
    }
  }
}
