/** What the toolbar, the menus, the palette and the keys all offer: one shape for every command. */

import type { Command as Edit } from "@tiptap/pm/state";
import type { LucideIcon } from "lucide-react";
import { language } from "../../i18n/language";
import type { Store } from "../../state/store";
import type { EditorContext } from "../context";
import { run } from "../editing/run";

/** A command's group says in which menus it shows. The palette lists the groups in this order. */
export const GROUPS = [
  "history",
  "style",
  "list",
  "mark",
  "insert",
  "item",
  "callout",
  "table",
  "block",
  "chat",
  "review",
  "view",
  "document",
] as const;

export type Group = (typeof GROUPS)[number];

export interface Command {
  id: string;
  group: Group;
  /** A group lists its commands by increasing order, which is 0 unless given. */
  order?: number;
  /** Both languages are here, since the palette finds a command by either. */
  label: { en: string; fr: string };
  /** Other words that find it, in both languages. */
  search?: string;
  icon: LucideIcon;
  /** Its shortcut, as ProseMirror names keys: "Mod-Shift-8". */
  keys?: string;
  /** Where two commands share their keys, the first leaves them to the second if this says no. */
  claimsKeys?: (context: EditorContext) => boolean;
  /** The Markdown that does the same when typed. */
  typed?: string;
  /** It changes nothing in the text, so those who cannot edit have it too. */
  forReaders?: boolean;
  /** It needs no account. */
  forGuests?: boolean;
  /** What it does cannot be suggested. */
  direct?: boolean;
  /** Both are asked after every keystroke while the command is in view: they must be quick. */
  enabled?: (context: EditorContext) => boolean;
  active?: (context: EditorContext) => boolean;
  /** Names a store outside the editor whose changes also have those two asked again. */
  watches?: (context: EditorContext) => Pick<Store<unknown>, "get" | "subscribe">;
  run: (context: EditorContext) => unknown;
}

/** The traits of a command that changes how the page is shown, which anyone may run. */
export const VIEW_COMMAND = { group: "view", forReaders: true, forGuests: true } as const;

/** The traits of a command about the whole document, for anyone who has an account. */
export const DOCUMENT_COMMAND = { group: "document", forReaders: true } as const;

/** The traits of a command about comments or suggestions. */
export const REVIEW_COMMAND = { group: "review", forReaders: true } as const;

let isInStep = false;

/** Makes all that `change` does one step of undo, even if it runs other commands. */
export function inOneStep({ provider }: EditorContext, change: () => unknown): void {
  if (isInStep) {
    change();
    return;
  }
  isInStep = true;
  try {
    provider.history.asOneStep(change);
  } finally {
    isInStep = false;
  }
}

/** Gives the `enabled` and `run` of a command that is a ProseMirror one. */
export const editing = (edit: Edit): Pick<Command, "enabled" | "run"> => ({
  enabled: ({ editor }) => edit(editor.state),
  run: (context) => inOneStep(context, () => run(context.editor, edit)),
});

export const labelOf = (command: Command): string => command.label[language.get()];
