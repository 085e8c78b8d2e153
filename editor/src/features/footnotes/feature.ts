/** Footnotes: their calls, their numbers and the keys that lead in and out of them. */

import { chainCommands } from "@tiptap/pm/commands";
import { Asterisk } from "lucide-react";
import { editing } from "../../core/commands/command";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { footnotePlugin } from "./footnotes";
import { callView, noteView } from "./footnoteViews";
import { insertFootnote, leaveNote } from "./noteEditing";

export const feature: EditorFeature = {
  commands: [
    {
      id: "footnote",
      direct: true,
      group: "insert",
      label: bilingual("Footnote", "Note de bas de page"),
      search: "reference renvoi appel",
      icon: Asterisk,
      keys: "Mod-Alt-f",
      ...editing(chainCommands(leaveNote, insertFootnote)),
    },
  ],
  plugins: () => ({ beforeKeys: [footnotePlugin()] }),
  nodeViews: () => ({ footnoteReference: callView, footnoteDefinition: noteView }),
};
