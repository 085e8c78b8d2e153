import { MessageSquarePlus, MessagesSquare } from "lucide-react";
import { mayComment } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import { type Command, REVIEW_COMMAND } from "../../core/commands/command";
import { openPanel } from "../../core/panels";
import { bilingual } from "../../i18n/bilingual";
import { commentsOf } from "./comments";

export const COMMENT_KEYS = "Mod-Alt-m";

export const COMMENT_COMMANDS: Command[] = [
  {
    id: "comment",
    ...REVIEW_COMMAND,
    label: bilingual("Comment", "Commenter"),
    search: "add remark ajouter commentaire remarque",
    icon: MessageSquarePlus,
    keys: COMMENT_KEYS,
    enabled: ({ provider }) => mayComment(provider.status.get().role),
    run: (context) => commentsOf(context).begin(),
  },
  {
    id: "comments",
    ...REVIEW_COMMAND,
    label: bilingual("Show the comments", "Afficher les commentaires"),
    icon: MessagesSquare,
    enabled: hasAccount,
    run: () => openPanel("comments"),
  },
];
