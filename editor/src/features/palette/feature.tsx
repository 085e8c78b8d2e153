/** The palette that finds any command, and the sheet of shortcuts. */

import { Command as CommandKey, Keyboard } from "lucide-react";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useStore } from "../../state/store";
import { lazyPart } from "../../ui/upgrade";
import { Palette } from "./Palette";

// The palette is not loaded on demand: the keys typed meanwhile would land in the text.
const ShortcutSheet = lazyPart(() => import("./ShortcutSheet"));

function Overlays({ context }: ContextProps) {
  const overlay = useStore(context.overlay);
  if (overlay === "palette") return <Palette context={context} />;
  return overlay === "shortcuts" && <ShortcutSheet onClose={() => context.overlay.set(null)} />;
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "palette",
      ...DOCUMENT_COMMAND,
      forGuests: true,
      order: 80,
      label: bilingual("All commands", "Toutes les commandes"),
      icon: CommandKey,
      keys: "Mod-k",
      run: ({ overlay }) => overlay.set("palette"),
    },
    {
      id: "shortcuts",
      ...DOCUMENT_COMMAND,
      forGuests: true,
      order: 80,
      label: bilingual("Shortcuts", "Raccourcis"),
      search: "keyboard help clavier aide",
      icon: Keyboard,
      keys: "Mod-/",
      run: ({ overlay }) => overlay.set("shortcuts"),
    },
  ],
  slots: { overPage: Overlays },
};
