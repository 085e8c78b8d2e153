import {
  Check,
  ChevronDown,
  ChevronUp,
  Diff,
  MessageSquarePlus,
  MessagesSquare,
  Pencil,
  X,
} from "lucide-react";
import { mayComment, mayWrite } from "../../api/types";
import { bilingual } from "../../i18n/bilingual";
import { maySettle } from "../../sync/provider";
import { openView } from "../../ui/router";
import { hasAccount } from "../shell/account";
import type { Command, Desk } from "./command";

export const COMMENT_KEYS = "Mod-Alt-m";

const REVIEW = { group: "review", forReaders: true } as const;

const hasProposals = ({ conversation }: Desk) => conversation.review.items.get().length > 0;
const settlesAll = (desk: Desk) => hasProposals(desk) && maySettle(desk.provider.status.get());

async function switchMode({ mode, editor }: Desk, suggests: boolean): Promise<void> {
  await mode.choose(suggests);
  if (!editor.isDestroyed) editor.commands.focus(null, { scrollIntoView: false });
}

export const REVIEWING: Command[] = [
  {
    id: "comment",
    ...REVIEW,
    label: bilingual("Comment", "Commenter"),
    search: "add remark ajouter commentaire remarque",
    icon: MessageSquarePlus,
    keys: COMMENT_KEYS,
    enabled: ({ provider }) => mayComment(provider.status.get().role),
    run: ({ comments }) => comments.begin(),
  },
  {
    id: "comments",
    ...REVIEW,
    label: bilingual("Show the comments", "Afficher les commentaires"),
    icon: MessagesSquare,
    enabled: hasAccount,
    run: () => openView("panel", "comments"),
  },
  {
    id: "editing",
    ...REVIEW,
    label: bilingual("Editing", "Édition"),
    search: "mode",
    icon: Pencil,
    enabled: ({ provider }) => mayWrite(provider.status.get().role),
    active: ({ provider }) => provider.status.get().writable,
    run: (desk) => switchMode(desk, false),
  },
  {
    id: "suggesting",
    ...REVIEW,
    label: bilingual("Suggesting", "Suggestion"),
    search: "mode track changes suivi des modifications suggérer",
    icon: Diff,
    enabled: ({ provider }) => mayComment(provider.status.get().role),
    active: ({ provider }) => provider.status.get().suggesting,
    run: (desk) => switchMode(desk, true),
  },
  {
    id: "nextSuggestion",
    ...REVIEW,
    label: bilingual("Next suggestion", "Suggestion suivante"),
    icon: ChevronDown,
    keys: "Mod-Alt-n",
    enabled: hasProposals,
    run: ({ conversation }) => conversation.review.step(1),
  },
  {
    id: "previousSuggestion",
    ...REVIEW,
    label: bilingual("Previous suggestion", "Suggestion précédente"),
    icon: ChevronUp,
    keys: "Mod-Alt-p",
    enabled: hasProposals,
    run: ({ conversation }) => conversation.review.step(-1),
  },
  {
    id: "acceptAll",
    ...REVIEW,
    label: bilingual("Accept all suggestions", "Accepter toutes les suggestions"),
    icon: Check,
    enabled: settlesAll,
    run: ({ conversation }) => conversation.review.decideAll("accept"),
  },
  {
    id: "rejectAll",
    ...REVIEW,
    label: bilingual("Reject all suggestions", "Refuser toutes les suggestions"),
    icon: X,
    enabled: settlesAll,
    run: ({ conversation }) => conversation.review.decideAll("reject"),
  },
];
