import {
  Bold,
  Code,
  Heading1,
  Heading2,
  Heading3,
  Heading4,
  Heading5,
  Heading6,
  Highlighter,
  Italic,
  List,
  ListOrdered,
  ListTodo,
  type LucideIcon,
  Pilcrow,
  Quote,
  Redo2,
  SquareCode,
  Strikethrough,
  Subscript,
  Superscript,
  Underline,
  Undo2,
} from "lucide-react";
import { bilingual } from "../../../i18n/bilingual";
import { isApple } from "../../../i18n/formats";
import type { MarkName } from "../../../sync/declaration";
import type { EditorContext } from "../../context";
import { isQuoted, setTextblock, toggleQuote } from "../../editing/blocks";
import { enclosingList, type ListName, toggleList } from "../../editing/lists";
import { hasMark, toggleMark } from "../../editing/marks";
import { isA } from "../../schema/types";
import { type Command, editing } from "../command";

type Details = Pick<Command, "keys" | "typed" | "search">;

const blockAt = ({ editor }: EditorContext) => editor.state.selection.$from.parent;

/**
 * Gives the shortcut of a block style. Ctrl+Alt types characters on many keyboards, and ⌘⇧3 takes a
 * screenshot.
 */
const styleKeys = (digit: number) => `Mod-${isApple ? "Alt" : "Shift"}-${digit}`;

const travel = (
  id: "undo" | "redo",
  label: Command["label"],
  icon: LucideIcon,
  keys: string,
): Command => ({
  id,
  group: "history",
  label,
  icon,
  keys,
  enabled: ({ provider }) => provider.history.available.get()[id],
  run({ provider, editor }) {
    provider.history.travel(id);
    editor.view.focus();
  },
});

function heading(icon: LucideIcon, index: number): Command {
  const level = index + 1;
  return {
    id: `heading${level}`,
    group: "style",
    label: bilingual(`Heading ${level}`, `Titre ${level}`),
    search: `h${level} title section`,
    icon,
    keys: styleKeys(level),
    typed: `${"#".repeat(level)} `,
    active: (context) => isA(blockAt(context), "heading") && blockAt(context).attrs.level === level,
    run: editing(setTextblock("heading", { level })).run,
  };
}

const list = (
  id: ListName,
  en: string,
  fr: string,
  icon: LucideIcon,
  details: Details,
): Command => ({
  id,
  group: "list",
  label: { en, fr },
  icon,
  ...details,
  active: ({ editor }) => isA(enclosingList(editor.state.selection)?.list, id),
  run: editing(toggleList(id)).run,
});

const mark = (
  id: MarkName,
  en: string,
  fr: string,
  icon: LucideIcon,
  details: Details,
): Command => ({
  id,
  group: "mark",
  label: { en, fr },
  icon,
  ...details,
  enabled: (context) => !blockAt(context).type.spec.code,
  active: ({ editor }) => hasMark(editor.state, id),
  run: editing(toggleMark(id)).run,
});

export const FORMATTING: Command[] = [
  travel("undo", bilingual("Undo", "Annuler"), Undo2, "Mod-z"),
  travel("redo", bilingual("Redo", "Rétablir"), Redo2, "Mod-Shift-z"),
  {
    id: "paragraph",
    group: "style",
    label: bilingual("Text", "Texte"),
    search: "paragraph paragraphe normal",
    icon: Pilcrow,
    keys: styleKeys(0),
    active: (context) => isA(blockAt(context), "paragraph"),
    run: editing(setTextblock("paragraph")).run,
  },
  ...[Heading1, Heading2, Heading3, Heading4, Heading5, Heading6].map(heading),
  {
    id: "codeBlock",
    group: "style",
    label: bilingual("Code block", "Bloc de code"),
    search: "program programme",
    icon: SquareCode,
    typed: "``` ",
    active: (context) => !!blockAt(context).type.spec.code,
    run: editing(setTextblock("codeBlock")).run,
  },
  list("bulletList", "Bulleted list", "Liste à puces", List, {
    keys: "Mod-Shift-8",
    typed: "- ",
    search: "ul",
  }),
  list("orderedList", "Numbered list", "Liste numérotée", ListOrdered, {
    keys: "Mod-Shift-7",
    typed: "1. ",
    search: "ol ordered",
  }),
  list("taskList", "Task list", "Liste de tâches", ListTodo, {
    keys: "Mod-Shift-9",
    typed: "[] ",
    search: "todo checkbox case à cocher",
  }),
  {
    id: "quote",
    group: "list",
    label: bilingual("Quote", "Citation"),
    search: "blockquote",
    icon: Quote,
    typed: "> ",
    active: ({ editor }) => isQuoted(editor.state),
    run: editing(toggleQuote).run,
  },
  mark("bold", "Bold", "Gras", Bold, { keys: "Mod-b", typed: "**…**" }),
  mark("italic", "Italic", "Italique", Italic, { keys: "Mod-i", typed: "*…*" }),
  mark("underline", "Underline", "Souligné", Underline, { keys: "Mod-u" }),
  mark("strike", "Strikethrough", "Barré", Strikethrough, { keys: "Mod-Shift-x", typed: "~~…~~" }),
  mark("highlight", "Highlight", "Surligné", Highlighter, { keys: "Mod-Shift-h", typed: "==…==" }),
  mark("code", "Code", "Code", Code, { keys: "Mod-e", typed: "`…`" }),
  mark("superscript", "Superscript", "Exposant", Superscript, { keys: "Mod-." }),
  mark("subscript", "Subscript", "Indice", Subscript, { keys: "Mod-," }),
];
