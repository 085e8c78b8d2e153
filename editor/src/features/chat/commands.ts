import { Languages, type LucideIcon, RefreshCw, Scissors, SpellCheck } from "lucide-react";
import type { Turn } from "../../api/types";
import type { Command } from "../../core/commands/command";
import { chat } from "../../i18n/areas/chat";
import { LANGUAGES, language } from "../../i18n/language";

function asking(
  turn: Omit<Turn, "message">,
  icon: LucideIcon,
  name: (words: typeof chat.en) => string,
): Command {
  const label = { en: name(chat.en), fr: name(chat.fr) };
  return {
    id: `${turn.action}${turn.language ?? ""}`,
    group: "chat",
    label,
    search: "chat",
    icon,
    enabled: ({ editor, conversation }) =>
      !editor.state.selection.empty && !conversation.thread.get().busy,
    run({ conversation, showChat }) {
      showChat();
      return conversation.ask({ ...turn, message: label[language.get()] });
    },
  };
}

export const ASKING: Command[] = [
  asking({ action: "correct" }, SpellCheck, (words) => words.actions.correct),
  asking({ action: "shorten" }, Scissors, (words) => words.actions.shorten),
  asking({ action: "rephrase" }, RefreshCw, (words) => words.actions.rephrase),
  ...LANGUAGES.map((into) =>
    asking(
      { action: "translate", language: into },
      Languages,
      (words) => words.translateInto[into],
    ),
  ),
];
