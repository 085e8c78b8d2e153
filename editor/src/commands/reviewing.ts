import { MessageSquarePlus, MessagesSquare } from "lucide-react";
import { mayComment } from "../api/types";
import { bilingual } from "../i18n/bilingual";
import { hasAccount } from "../shell/account";
import { openView } from "../shell/router";
import type { Command } from "./command";

export const COMMENT_KEYS = "Mod-Alt-m";

const REVIEW = { group: "review", forReaders: true } as const;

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
];
