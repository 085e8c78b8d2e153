/** The list of the headings beside the page, and the count of words. */

import { PanelLeft } from "lucide-react";
import { VIEW_COMMAND } from "../../core/commands/command";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useStore } from "../../state/store";
import { lazyPart } from "../../ui/upgrade";
import { outlineOpenOf } from "./outlineOpen";
import { WordCount } from "./WordCount";

const OutlinePanel = lazyPart(() => import("./OutlinePanel"));

function OutlineOrCount({ context }: ContextProps) {
  const isOpen = useStore(outlineOpenOf(context));
  return isOpen ? <OutlinePanel context={context} /> : <WordCount editor={context.editor} />;
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "outline",
      ...VIEW_COMMAND,
      label: bilingual("Outline", "Plan"),
      search: "headings titres word count statistics mots caractères statistiques",
      icon: PanelLeft,
      watches: outlineOpenOf,
      active: (context) => outlineOpenOf(context).get(),
      run(context) {
        const isOpen = outlineOpenOf(context);
        isOpen.set(!isOpen.get());
      },
    },
  ],
  slots: { aroundPage: OutlineOrCount },
};
