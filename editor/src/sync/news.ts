import { Store } from "../state/store";
import type { ReportedStatus } from "./history";
import type { Incoming } from "./protocol";

/** An edit has moved: by this tab's undo or redo, if `travelled` says where to. */
export interface EditNews {
  step: string;
  travelled?: ReportedStatus;
}

const increment = (count: Store<number>) => count.set(count.get() + 1);

/** What the server tells of a document besides its text. Features follow these stores. */
export class News {
  readonly edits = new Store<EditNews | null>(null);
  /** The latest full restore: its edit, and the name of whoever made it. */
  readonly restores = new Store<{ id: string; by: string } | null>(null);
  /** Goes up when one of this person's runs starts, is stopped or is settled here. */
  readonly chat = new Store(0);
  /** Goes up when the comments change. */
  readonly comments = new Store(0);
  /** Goes up when the document may have become public, or ceased to be. */
  readonly publications = new Store(0);
  /** Goes up when the server has kept some text that it could not place. */
  readonly recoveries = new Store(0);
  /** Goes up when someone renames the document. */
  readonly renamings = new Store(0);
  /** Goes up on each connection, before which any other news may have been missed. */
  readonly connections = new Store(0);

  /** Takes note of a message from the server, if it is news. */
  hear(message: Incoming): void {
    switch (message.type) {
      case "edit":
        this.edits.set({ step: message.id });
        break;
      case "restored":
        // Sync by requests repeats the news for a while.
        if (message.id !== this.restores.get()?.id) this.restores.set(message);
        break;
      case "chat":
        increment(this.chat);
        break;
      case "comments":
        increment(this.comments);
        break;
      case "publication":
        increment(this.publications);
        break;
      case "renamed":
        increment(this.renamings);
        break;
      case "recovered":
        increment(this.recoveries);
        break;
    }
  }

  connected(): void {
    increment(this.connections);
  }
}
