import { api } from "../../api/api";
import { conversations } from "../../api/conversations";
import { libraryChanged } from "../../api/libraryChanges";
import type { Chat } from "../../api/types";
import { redirect } from "../../ui/router";
import { Conversation, type TurnStages } from "../chat/conversation";

const chatOf = (id: string): Chat => ({ kind: "conversation", id });

/** No socket tells this page of a run that another tab starts, so it asks. */
const POLL_MS = 4000;

/** A thread with no document. With no `id`, the server hears of it only with its first message. */
export class StandaloneConversation extends Conversation {
  readonly beside = null;
  /** Made for a first message that the server has not stored yet. */
  private started: string | null = null;
  /** It settles once the conversation of a first message that failed is kept or dropped. */
  private tidying = Promise.resolve();
  /** The thread on screen is at least as recent as this. */
  private revision: string | null = null;

  constructor(
    public id: string | null,
    readonly projectId: string | null,
  ) {
    super();
  }

  protected get chat(): Chat | null {
    return this.id ? chatOf(this.id) : null;
  }

  override open(): () => void {
    const isWatched = () => {
      const { loaded, busy, error } = this.thread.get();
      return loaded && !busy && error === null && !document.hidden;
    };
    const poll = setInterval(() => isWatched() && this.loadIfChanged(), POLL_MS);
    // The revision says nothing of the titles of documents, or of the rights to them.
    const onReturn = () => isWatched() && this.load();
    document.addEventListener("visibilitychange", onReturn);
    const close = super.open();
    return () => {
      clearInterval(poll);
      document.removeEventListener("visibilitychange", onReturn);
      close();
    };
  }

  protected stagesOf(): TurnStages {
    return {
      prepare: async (signal) => {
        await this.tidying;
        if (this.chat) return this.chat;
        this.started ??= (await conversations.start(this.projectId, signal)).id;
        return chatOf(this.started);
      },
      stored: () => this.takeItsId(),
      failed: () => {
        this.tidying = this.tidying
          .then(() => this.keepOrDrop())
          .catch((error) => console.warn("An empty conversation is left.", error));
        return this.tidying;
      },
    };
  }

  private async loadIfChanged(): Promise<void> {
    if (!this.id) return;
    try {
      const { revision } = await conversations.revision(this.id);
      if (revision !== this.revision && (await this.refresh())) this.revision = revision;
    } catch (error) {
      this.loadFailed(error);
    }
  }

  private takeItsId(): void {
    if (this.id) return;
    this.id = this.started;
    this.started = null;
    if (!this.isClosed) redirect(`/c/${this.id}`);
    libraryChanged();
  }

  /** After a first message that seemed to fail, the conversation stays only if it has it. */
  private async keepOrDrop(): Promise<void> {
    if (!this.started) return;
    const { messages } = await api.thread(chatOf(this.started));
    if (messages.length > 0) return this.takeItsId();
    await conversations.remove(this.started);
    this.started = null;
  }
}
