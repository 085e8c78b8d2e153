import { bilingual } from "../../i18n/bilingual";

export const conversationWords = bilingual(
  {
    title: "Conversations",
    create: "New conversation",
    untitled: "Untitled conversation",
    emptyTitle: "No conversations yet",
    emptyText:
      "Start one to ask a question across your documents, or about a file that you attach.",
    askTitle: "Ask your documents",
    askText:
      "The answer links to the passages that it used. You can also drop a file here, or ask for a draft or a change.",
    worksOnAll: "Works on all your documents",
    worksInProject: (name: string) => `Works in the project “${name}”`,
    openFailed: "This conversation could not be opened",
    confirmRemoval: (name: string) =>
      `Delete the conversation “${name}” and its attachments, for good?`,
  },
  {
    title: "Conversations",
    create: "Nouvelle conversation",
    untitled: "Conversation sans titre",
    emptyTitle: "Pas encore de conversation",
    emptyText: "Commencez-en une pour interroger vos documents, ou un fichier que vous joignez.",
    askTitle: "Interrogez vos documents",
    askText:
      "La réponse renvoie aux passages utilisés. Vous pouvez aussi déposer un fichier ici, ou demander un brouillon ou une modification.",
    worksOnAll: "Travaille sur tous vos documents",
    worksInProject: (name) => `Travaille dans le projet «\u00a0${name}\u00a0»`,
    openFailed: "Cette conversation n’a pas pu être ouverte",
    confirmRemoval: (name) =>
      `Supprimer définitivement la conversation «\u00a0${name}\u00a0» et ses pièces jointes\u00a0?`,
  },
);
