import { api } from "../../api/api";
import { conversations } from "../../api/conversations";
import { libraryChanged } from "../../api/libraryChanges";
import type { Chat } from "../../api/types";
import { redirect } from "../../ui/router";
import { Conversation, type TurnStages } from "../chat/conversation";

const chatOf = (id: string): Chat => ({ kind: "conversation", id });

/** A thread with no document. With no `id`, the server hears of it only with its first message. */
export class StandaloneConversation extends Conversation {
  readonly beside = null;
  /** Made for a first message that the server has not stored yet. */
  private started: string | null = null;

  constructor(
    public id: string | null,
    readonly projectId: string | null,
  ) {
    super();
  }

  protected get chat(): Chat | null {
    return this.id ? chatOf(this.id) : null;
  }

  protected stagesOf(): TurnStages {
    return {
      prepare: async () => {
        if (this.chat) return this.chat;
        this.started ??= (await conversations.start(this.projectId)).id;
        return chatOf(this.started);
      },
      stored: () => {
        if (this.id) return;
        this.id = this.started;
        this.started = null;
        redirect(`/c/${this.id}`);
        libraryChanged();
      },
      ended: () =>
        this.dropIfEmpty().catch((error) => console.warn("An empty conversation is left.", error)),
    };
  }

  private async dropIfEmpty(): Promise<void> {
    if (!this.started || (await api.thread(chatOf(this.started))).messages.length > 0) return;
    await conversations.remove(this.started);
    this.started = null;
  }
}
