import type { Editor, EditorEvents } from "@tiptap/core";
import type { ResolvedPos, Slice } from "@tiptap/pm/model";
import { TextSelection } from "@tiptap/pm/state";
import { handlePaste as pasteCells } from "@tiptap/pm/tables";
import { changeMap } from "../../core/editing/changeMap";

/** The selection as it was at a paste, followed through all typing until the paste can land. */
export class HeldPlace {
  private from: number;
  private to: number;
  private readonly selected: Slice;

  constructor(private readonly editor: Editor) {
    const { selection, doc } = editor.state;
    this.from = selection.from;
    this.to = selection.to;
    this.selected = doc.slice(this.from, this.to);
    editor.on("transaction", this.follow);
  }

  /** Replaces what was selected, unless someone has changed it: then it is theirs, and stays. */
  fill(content: ($at: ResolvedPos) => Slice): void {
    const { view } = this.editor;
    this.editor.off("transaction", this.follow);
    const { tr, doc, selection } = view.state;
    const { from } = this;
    const to = doc.slice(from, this.to).eq(this.selected) ? this.to : from;
    const slice = content(doc.resolve(from));
    if (selection.from === from && selection.to === to) {
      if (pasteCells(view, new ClipboardEvent("paste"), slice)) return;
      tr.replaceSelection(slice).scrollIntoView();
    } else {
      TextSelection.between(doc.resolve(from), doc.resolve(to)).replace(tr, slice);
      tr.setSelection(selection.map(tr.doc, tr.mapping));
    }
    view.dispatch(tr.setMeta("paste", true));
  }

  private readonly follow = (event: EditorEvents["transaction"]) => {
    for (const tr of [event.transaction, ...event.appendedTransactions]) {
      const map = changeMap(tr);
      // What is typed here meanwhile comes after the paste, and an earlier paste before it.
      const side = tr.getMeta("paste") ? 1 : -1;
      this.from = map.map(this.from, this.from < this.to ? 1 : side);
      this.to = Math.max(this.from, map.map(this.to, side));
    }
  };
}
