import { bilingual } from "../bilingual";

export const notificationWords = bilingual(
  {
    none: "Nothing yet. Shares, comments and suggestions that concern you will show here.",
    unread: "Unread",
    markAll: "Mark all as read",
    notMarked: "Nothing was marked as read",
    kinds: {
      comment: "commented on",
      reply: "replied in",
      mention: "mentioned you in",
      resolved: "resolved a comment in",
      suggestion: "suggested a change to",
      share: "gave you access to",
    },
  },
  {
    none: "Rien pour l’instant. Les partages, commentaires et suggestions qui vous concernent s’afficheront ici.",
    unread: "Non lue",
    markAll: "Tout marquer comme lu",
    notMarked: "Rien n’a été marqué comme lu",
    kinds: {
      comment: "a commenté",
      reply: "a répondu dans",
      mention: "vous mentionne dans",
      resolved: "a résolu un commentaire dans",
      suggestion: "a suggéré une modification dans",
      share: "vous a donné accès à",
    },
  },
);
