import type { EditorView } from "@tiptap/pm/view";
import { showText } from "../../ui/text/showText";
import { element } from "./element";

/** A text box for the source of a node that the page's own cursor never enters. */
export class SourceField {
  readonly dom: HTMLTextAreaElement;

  constructor(view: EditorView, label: string, on: { input(text: string): void; escape(): void }) {
    const box = element("textarea", { class: "source", "aria-label": label, spellcheck: "false" });
    box.addEventListener("focus", () => {
      box.readOnly = !view.editable;
    });
    box.addEventListener("input", () => on.input(box.value));
    box.addEventListener("keydown", (event) => event.key === "Escape" && on.escape());
    this.dom = box;
  }

  /** Follows the document, and leaves the caret on its words if a colleague changes the text. */
  show(text: string): void {
    this.dom.rows = text.split("\n").length;
    showText(this.dom, text);
  }
}
