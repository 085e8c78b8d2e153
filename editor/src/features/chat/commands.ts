import {
  Languages,
  type LucideIcon,
  RefreshCw,
  Scissors,
  Sparkles,
  SpellCheck,
} from "lucide-react";
import type { Turn } from "../../api/types";
import { type Command, DOCUMENT_COMMAND } from "../../core/commands/command";
import { bilingual } from "../../i18n/bilingual";
import { LANGUAGES, language } from "../../i18n/language";
import { ACTION_LABELS, TRANSLATION_LABELS } from "./actionLabels";
import { conversationOf } from "./documentConversation";
import { showChat } from "./panelState";

/** Makes the command that sends a ready-made request about the selection. */
function asking(turn: Omit<Turn, "message">, icon: LucideIcon, label: Command["label"]): Command {
  return {
    id: `${turn.action}${turn.language ?? ""}`,
    group: "chat",
    label,
    search: "chat",
    icon,
    watches: (context) => conversationOf(context).thread,
    enabled: (context) =>
      !context.editor.state.selection.empty && !conversationOf(context).thread.get().busy,
    run(context) {
      showChat(context);
      return conversationOf(context).ask({ ...turn, message: label[language.get()] });
    },
  };
}

export const CHAT_COMMANDS: Command[] = [
  asking({ action: "correct" }, SpellCheck, ACTION_LABELS.correct),
  asking({ action: "shorten" }, Scissors, ACTION_LABELS.shorten),
  asking({ action: "rephrase" }, RefreshCw, ACTION_LABELS.rephrase),
  ...LANGUAGES.map((into) =>
    asking({ action: "translate", language: into }, Languages, TRANSLATION_LABELS[into]),
  ),
  {
    id: "chat",
    ...DOCUMENT_COMMAND,
    order: 50,
    label: bilingual("Write to the chat", "Écrire au chat"),
    icon: Sparkles,
    run(context) {
      showChat(context);
      requestAnimationFrame(() =>
        document.querySelector<HTMLElement>(".composer textarea")?.focus(),
      );
    },
  },
];
