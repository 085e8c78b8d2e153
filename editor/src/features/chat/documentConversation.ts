import type { Editor } from "@tiptap/core";
import { api } from "../../api/api";
import type { Chat, ChatMessage, Citation, Turn } from "../../api/types";
import { forkOf } from "../../core/collaboration/fork";
import { type EditorContext, oncePer } from "../../core/context";
import { holdSelection, selectedPassage, selectedQuote } from "../../core/editing/selectedPassage";
import { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { navigate } from "../../ui/router";
import { type Edits, editsOf } from "../review/edits";
import { changeName, type Review, reviewOf } from "../review/review";
import { Conversation, isElsewhere, type TurnStages } from "./conversation";
import type { Entry } from "./entries";
import { isWriting, soleNewDocument } from "./openingNewDocument";

/** The thread beside an open document, which shows its edits and can take them back. */
export class DocumentConversation extends Conversation {
  readonly beside = this;
  protected readonly chat: Chat;
  /** Whether a thread of comments is open. The comments say so, since they build on the chat. */
  readonly hasComments = new Store(false);

  constructor(
    readonly id: string,
    readonly isInProject: boolean,
    readonly provider: Provider,
    readonly editor: Editor,
    readonly edits: Edits,
    readonly review: Review,
  ) {
    super();
    this.chat = { kind: "document", id };
  }

  override open(): () => void {
    const { provider } = this;
    // A page that opens on its local copy has yet to hear from the server.
    let wasAway = ["connecting", "offline"].includes(provider.status.get().save);
    const endings = [
      provider.news.chat.subscribe(() => void this.load()),
      provider.news.connections.subscribe(() => {
        this.pending.retry();
        void this.load();
      }),
      provider.status.subscribe(() => {
        const status = provider.status.get();
        const save = status.save;
        const writable = status.writable || status.suggesting;
        wasAway ||= save === "offline" || !writable;
        const needsThread = writable || this.thread.get().error !== null;
        if (!wasAway || save !== "saved" || !needsThread) return;
        wasAway = false;
        void this.load(true);
      }),
      super.open(),
    ];
    return () => {
      for (const end of endings) end();
    };
  }

  /** Asks for a proposal that answers a thread of comments. */
  address(comment: string, message: string, quote: string | null): Promise<void> {
    return this.run({ message, comment }, this.thread.get().messages, { quote }, false);
  }

  async citationsNow(answer: Entry): Promise<Citation[]> {
    if (answer.citations.length === 0) return [];
    const { messages } = await api.thread(this.chat);
    const stored = messages.find(({ id }) => id === answer.id);
    return (
      stored?.citations ?? answer.citations.map((citation) => ({ ...citation, private: true }))
    );
  }

  protected override quote(): string | null {
    return selectedQuote(this.editor.state);
  }

  protected stagesOf(turn: Turn, selects: boolean): TurnStages {
    const { provider, editor, review } = this;
    let release: ((used: boolean) => void) | null = holdSelection(editor);
    const claim = provider.history.awaitEdit();
    return {
      prepare: async (signal) => {
        try {
          await provider.whenSaved(signal);
        } finally {
          // As the server has it; and kept even offline, for a retry.
          if (selects) turn.selection = selectedPassage(editor.state);
        }
        turn.suggest = forkOf(editor.state) !== null;
        turn.tab = provider.tab;
        return this.chat;
      },
      failed() {
        release?.(false);
        release = null;
      },
      ended: (answer) => {
        const edit = ownEdit(answer);
        release?.(answer?.status === "complete" || edit !== null);
        if (edit?.status === "applied") claim(edit.id);
        if (edit?.status === "proposed") {
          review.reveal(changeName(edit, 0));
          void review.refresh();
        }
        const made = answer && soleNewDocument(answer);
        if (made && !editor.isDestroyed && !isWriting(this)) navigate(`/d/${made.id}`);
      },
    };
  }

  protected override received(messages: ChatMessage[], wasAway: boolean) {
    for (const edit of messages.map(ownEdit)) {
      if (edit) this.edits[wasAway ? "catchUp" : "learn"](edit);
    }
  }
}

const ownEdit = (message?: ChatMessage) =>
  message?.edit && !isElsewhere(message.edit) ? message.edit : null;

export const conversationOf = oncePer((context: EditorContext) => {
  const { info, provider, editor } = context;
  return new DocumentConversation(
    info.id,
    info.project !== null,
    provider,
    editor,
    editsOf(context),
    reviewOf(context),
  );
});
