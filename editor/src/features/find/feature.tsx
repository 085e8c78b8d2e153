/** Finding and replacing in the text, and showing the passage that an address quotes. */

import { Replace, Search } from "lucide-react";
import { VIEW_COMMAND } from "../../core/commands/command";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { isApple } from "../../i18n/formats";
import { useStore } from "../../state/store";
import { useAddressedPassage } from "./addressedPassage";
import { FindBar } from "./FindBar";
import { findRequestOf } from "./findRequest";
import { foundHighlights } from "./foundHighlights";

function OpenFindBar({ context }: ContextProps) {
  const request = useStore(findRequestOf(context));
  return request && <FindBar context={context} request={request} />;
}

function AddressedPassage({ context }: ContextProps) {
  useAddressedPassage(context);
  return null;
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "find",
      ...VIEW_COMMAND,
      label: bilingual("Find", "Rechercher"),
      search: "search chercher",
      icon: Search,
      keys: "Mod-f",
      run: (context) => findRequestOf(context).set({ replacing: false }),
    },
    {
      id: "replace",
      group: "view",
      label: bilingual("Find and replace", "Rechercher et remplacer"),
      icon: Replace,
      keys: isApple ? "Mod-Shift-f" : "Mod-h",
      run: (context) => findRequestOf(context).set({ replacing: true }),
    },
  ],
  plugins: () => ({ decorations: [foundHighlights()] }),
  slots: { aroundPage: OpenFindBar, overPage: AddressedPassage },
};
