import type { Editor, EditorEvents } from "@tiptap/core";
import { changeMap, mapSpan, type Span } from "../../core/editing/changeMap";

/** The selection as it was at one moment, followed through everyone's typing until it is let go. */
export class HeldSelection {
  span: Span;

  constructor(readonly editor: Editor) {
    const { from, to } = editor.state.selection;
    this.span = { from, to };
    editor.on("transaction", this.follow);
  }

  letGo(): void {
    this.editor.off("transaction", this.follow);
  }

  private readonly follow = (event: EditorEvents["transaction"]) => {
    for (const tr of [event.transaction, ...event.appendedTransactions]) {
      this.span = mapSpan(this.span, changeMap(tr));
    }
  };
}
