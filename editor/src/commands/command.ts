/** What the toolbar, the menus, the palette and the keys all offer: one shape for every command. */

import type { Editor } from "@tiptap/core";
import type { Command as Edit } from "@tiptap/pm/state";
import type { LucideIcon } from "lucide-react";
import type { DocumentInfo } from "../api/types";
import { run } from "../editing/createEditor";
import { language } from "../i18n/language";
import type { DocumentLook } from "../look/documentLook";
import type { Store } from "../shell/store";
import type { Provider } from "../sync/provider";

export type Overlay = "palette" | "shortcuts" | "link" | "share" | "find" | "replace" | "outline";

/** The open document, as a command sees it. */
export interface Desk {
  editor: Editor;
  info: DocumentInfo;
  look: DocumentLook;
  provider: Provider;
  /** What is open over the page. */
  overlay: Store<Overlay | null>;
}

/** The group says where a command shows: `style`, `list` and `insert` are in the slash menu. */
export type Group =
  "history" | "style" | "list" | "mark" | "insert" | "block" | "table" | "view" | "document";

export interface Command {
  id: string;
  group: Group;
  label: { en: string; fr: string };
  /** Other words that find it, in both languages. */
  search?: string;
  icon: LucideIcon;
  /** As ProseMirror names keys: "Mod-Shift-8". */
  keys?: string;
  /** The Markdown that does the same when typed. */
  typed?: string;
  /** It changes nothing in the text, so those who cannot edit have it too. */
  forReaders?: boolean;
  /** Both are asked after every keystroke while the command is in view: they must be quick. */
  enabled?: (desk: Desk) => boolean;
  active?: (desk: Desk) => boolean;
  run: (desk: Desk) => unknown;
}

/** The `enabled` and `run` of a command that is a ProseMirror one. */
export const editing = (edit: Edit): Pick<Command, "enabled" | "run"> => ({
  enabled: ({ editor }) => edit(editor.state),
  run: ({ editor, provider }) => provider.history.asOneStep(() => run(editor, edit)),
});

export const labelOf = (command: Command): string => command.label[language.get()];

export const isEnabled = (command: Command, desk: Desk): boolean =>
  (command.forReaders || desk.editor.view.editable) && (command.enabled?.(desk) ?? true);
