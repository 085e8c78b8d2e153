/** What the toolbar, the menus, the palette and the keys all offer: one shape for every command. */

import type { Editor } from "@tiptap/core";
import type { Command as Edit } from "@tiptap/pm/state";
import type { LucideIcon } from "lucide-react";
import type { Origin } from "../../api/imports";
import type { DocumentInfo } from "../../api/types";
import type { DocumentConversation } from "../../features/chat/documentConversation";
import type { Comments } from "../../features/comments/comments";
import { isSourceShown } from "../../features/source/sourceAddress";
import type { Mode } from "../../features/suggesting/mode";
import { isVersionShown } from "../../features/versions/versionAddress";
import { type Catalogue, language } from "../../i18n/language";
import type { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import type { DocumentLook } from "../../sync/template/documentTemplate";
import { contentError } from "../collaboration/collaboration";
import { run } from "../createEditor";
import { hasAccount } from "../shell/account";

export type Overlay = "palette" | "shortcuts" | "link";

/** The open document, as a command sees it. */
export interface Desk {
  editor: Editor;
  info: DocumentInfo;
  look: DocumentLook;
  provider: Provider;
  conversation: DocumentConversation;
  comments: Comments;
  mode: Mode;
  showChat: () => void;
  /** What is open over the page. */
  overlay: Store<Overlay | null>;
  /** The find bar. Each new value gives it the focus again. */
  finding: Store<{ replacing: boolean } | null>;
  outlineOpen: Store<boolean>;
  /** The file that it was imported from, once that is known. */
  origin: Store<Origin | null>;
}

/** The group says where a command shows. The slash menu has `style` to `callout`. */
export type Group = keyof Catalogue["commands"]["groups"];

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
  /** It needs no account. */
  forGuests?: boolean;
  /** What it does cannot be suggested. */
  direct?: boolean;
  /** Both are asked after every keystroke while the command is in view: they must be quick. */
  enabled?: (desk: Desk) => boolean;
  active?: (desk: Desk) => boolean;
  run: (desk: Desk) => unknown;
}

let isInStep = false;

/** All that `change` does is taken back by one Ctrl+Z, even if it runs other commands. */
export function inOneStep({ provider }: Desk, change: () => unknown): void {
  if (isInStep) return void change();
  isInStep = true;
  try {
    provider.history.asOneStep(change);
  } finally {
    isInStep = false;
  }
}

/** The `enabled` and `run` of a command that is a ProseMirror one. */
export const editing = (edit: Edit): Pick<Command, "enabled" | "run"> => ({
  enabled: ({ editor }) => edit(editor.state),
  run: (desk) => inOneStep(desk, () => run(desk.editor, edit)),
});

export const labelOf = (command: Command): string => command.label[language.get()];

/** Whether the page can be typed in, be it to suggest. */
export function mayEdit({ editor, provider }: Desk): boolean {
  const { writable, suggesting } = provider.status.get();
  return (writable || suggesting) && contentError(editor.state) === null;
}

export const isOffered = (command: Command): boolean => hasAccount() || Boolean(command.forGuests);

export function isEnabled(command: Command, desk: Desk): boolean {
  if (!isOffered(command)) return false;
  if (command.group !== "document" && (isSourceShown() || isVersionShown())) return false;
  if (command.direct && !desk.provider.status.get().writable) return false;
  return (command.forReaders || mayEdit(desk)) && (command.enabled?.(desk) ?? true);
}
