import type { AppliedTemplate } from "../../api/templates";
import { Store } from "../../state/store";
import type { Provider } from "../provider";
import { TemplateChanges } from "./templateChanges";
import { TemplateReader } from "./templateReader";

/**
 * Keeps an open document's template, with its parameters and fields, in step with the server. Only
 * the server reads or writes their YAML. The API calls the result of reading it a `look`.
 */
export class DocumentTemplate {
  readonly reader: TemplateReader;
  readonly changes: TemplateChanges;
  /** The server's look, with what has been set here since. */
  readonly shown = new Store<AppliedTemplate | null>(null);

  constructor(
    readonly documentId: string,
    readonly provider: Provider,
  ) {
    this.reader = new TemplateReader(provider);
    this.changes = new TemplateChanges(documentId, provider, this.reader);
    for (const store of [this.reader.look, this.changes.pending, this.changes.refused]) {
      store.subscribe(() => this.show());
    }
    this.show();
  }

  /** Says whether the front matter holds only what the template shows in other ways. */
  readonly hidesProperties = (): boolean => this.reader.look.get()?.plain ?? false;

  destroy(): void {
    this.reader.destroy();
    this.changes.destroy();
  }

  private show(): void {
    this.shown.set(this.changes.appliedLook());
  }
}
