import {
  Info,
  Lightbulb,
  type LucideIcon,
  MessageSquareWarning,
  OctagonAlert,
  SquareDashed,
  TriangleAlert,
} from "lucide-react";
import { bilingual } from "../../../i18n/bilingual";
import { calloutKind, removeCallout, setCallout } from "../../editing/callouts";
import { type Command, editing } from "../command";

const callout = (kind: string, en: string, fr: string, icon: LucideIcon): Command => ({
  id: `callout-${kind}`,
  group: "callout",
  label: { en, fr },
  search: "callout encadré box alert alerte",
  icon,
  typed: `[!${kind.toUpperCase()}] `,
  active: ({ editor }) => calloutKind(editor.state) === kind,
  ...editing(setCallout(kind.toUpperCase())),
});

export const CALLOUTS: Command[] = [
  callout("note", "Note", "Remarque", Info),
  callout("tip", "Tip", "Conseil", Lightbulb),
  callout("important", "Important", "Important", MessageSquareWarning),
  callout("warning", "Warning", "Avertissement", TriangleAlert),
  callout("caution", "Caution", "Attention", OctagonAlert),
  {
    id: "removeCallout",
    group: "callout",
    label: bilingual("Remove the callout", "Retirer l’encadré"),
    icon: SquareDashed,
    ...editing(removeCallout),
  },
];
