/** The mode in which typing makes suggestions, and leaves the document as it is. */

import { Diff, Pencil } from "lucide-react";
import { mayComment, mayWrite } from "../../api/types";
import { REVIEW_COMMAND } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { DraftBanner, ModeMenu } from "./ModeControls";
import { modeOf } from "./mode";
import { opensSuggesting } from "./modeMemory";

async function switchMode(context: EditorContext, suggests: boolean): Promise<void> {
  const { editor } = context;
  await modeOf(context).choose(suggests);
  if (!editor.isDestroyed) editor.commands.focus(null, { scrollIntoView: false });
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "editing",
      ...REVIEW_COMMAND,
      label: bilingual("Editing", "Édition"),
      search: "mode",
      icon: Pencil,
      enabled: ({ provider }) => mayWrite(provider.status.get().role),
      active: ({ provider }) => provider.status.get().writable,
      run: (context) => switchMode(context, false),
    },
    {
      id: "suggesting",
      ...REVIEW_COMMAND,
      label: bilingual("Suggesting", "Suggestion"),
      search: "mode track changes suivi des modifications suggérer",
      icon: Diff,
      enabled: ({ provider }) => mayComment(provider.status.get().role),
      active: ({ provider }) => provider.status.get().suggesting,
      run: (context) => switchMode(context, true),
    },
  ],
  slots: { toolbar: ModeMenu, banners: DraftBanner },
  prepare({ info, provider }) {
    // From the first moment, no key may reach the document itself.
    if (opensSuggesting(info.id)) provider.setSuggestions("opening");
  },
  start: (context) => modeOf(context).open(),
};
