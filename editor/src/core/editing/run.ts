import type { Editor } from "@tiptap/core";
import type { Command } from "@tiptap/pm/state";

/** Runs a command from outside the page, and gives the page the focus back. */
export function run({ view }: Editor, command: Command): void {
  command(view.state, view.dispatch, view);
  view.focus();
}
