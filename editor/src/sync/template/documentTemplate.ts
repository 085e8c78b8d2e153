import type { Look } from "../../api/looks";
import { Store } from "../../state/store";
import type { Provider } from "../provider";
import { LookChanges } from "./templateChanges";
import { LookReader } from "./templateReader";

/** The look of an open document. Only the server reads or writes its YAML. */
export class DocumentLook {
  readonly reader: LookReader;
  readonly changes: LookChanges;
  /** The server's look, with what has been set here since. */
  readonly shown = new Store<Look | null>(null);

  constructor(
    readonly documentId: string,
    readonly provider: Provider,
  ) {
    this.reader = new LookReader(provider);
    this.changes = new LookChanges(documentId, provider, this.reader);
    for (const store of [this.reader.look, this.changes.pending, this.changes.refused]) {
      store.subscribe(() => this.show());
    }
    this.show();
  }

  destroy(): void {
    this.reader.destroy();
    this.changes.destroy();
  }

  private show(): void {
    this.shown.set(this.changes.appliedLook());
  }
}
