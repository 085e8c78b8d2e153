import { bilingual } from "../../../i18n/bilingual";

export const notificationWords = bilingual(
  {
    none: "Nothing yet. Shares, comments and suggestions that concern you will show here.",
    unread: "Unread",
    markAll: "Mark all as read",
    notMarked: "Nothing was marked as read",
    recovered: "Some text that you typed was recovered in",
    inherited: "You are now the owner of",
    kinds: {
      comment: "commented on",
      reply: "replied in",
      mention: "mentioned you in",
      resolved: "resolved a comment in",
      suggestion: "suggested a change to",
      share: "gave you access to",
      transfer: "is now the owner of",
    },
  },
  {
    none: "Rien pour l’instant. Les partages, commentaires et suggestions qui vous concernent s’afficheront ici.",
    unread: "Non lue",
    markAll: "Tout marquer comme lu",
    notMarked: "Rien n’a été marqué comme lu",
    recovered: "Du texte que vous avez tapé a été récupéré dans",
    inherited: "Vous êtes désormais propriétaire de",
    kinds: {
      comment: "a commenté",
      reply: "a répondu dans",
      mention: "vous mentionne dans",
      resolved: "a résolu un commentaire dans",
      suggestion: "a suggéré une modification dans",
      share: "vous a donné accès à",
      transfer: "est désormais propriétaire de",
    },
  },
);
