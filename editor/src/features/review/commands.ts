import { Check, ChevronDown, ChevronUp, X } from "lucide-react";
import { type Command, REVIEW_COMMAND } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import { bilingual } from "../../i18n/bilingual";
import { maySettle } from "../../sync/status";
import { reviewOf } from "./review";

const hasProposals = (context: EditorContext) => reviewOf(context).items.get().length > 0;
const settlesAll = (context: EditorContext) =>
  hasProposals(context) && maySettle(context.provider.status.get());

export const REVIEW_COMMANDS: Command[] = [
  {
    id: "nextSuggestion",
    ...REVIEW_COMMAND,
    order: 1,
    label: bilingual("Next suggestion", "Suggestion suivante"),
    icon: ChevronDown,
    keys: "Mod-Alt-n",
    enabled: hasProposals,
    run: (context) => reviewOf(context).step(1),
  },
  {
    id: "previousSuggestion",
    ...REVIEW_COMMAND,
    order: 1,
    label: bilingual("Previous suggestion", "Suggestion précédente"),
    icon: ChevronUp,
    keys: "Mod-Alt-p",
    enabled: hasProposals,
    run: (context) => reviewOf(context).step(-1),
  },
  {
    id: "acceptAll",
    ...REVIEW_COMMAND,
    order: 1,
    label: bilingual("Accept all suggestions", "Accepter toutes les suggestions"),
    icon: Check,
    enabled: settlesAll,
    run: (context) => reviewOf(context).decideAll("accept"),
  },
  {
    id: "rejectAll",
    ...REVIEW_COMMAND,
    order: 1,
    label: bilingual("Reject all suggestions", "Refuser toutes les suggestions"),
    icon: X,
    enabled: settlesAll,
    run: (context) => reviewOf(context).decideAll("reject"),
  },
];
