import { bilingual } from "../bilingual";

export const recovered = bilingual(
  {
    title: "Recovered text",
    why: "You typed this in a passage that someone else changed or deleted meanwhile. It is not in the document.",
    insert: "Put it back below the cursor",
    copy: "Copy",
    copied: "The text is copied",
    discard: "Discard",
    confirmDiscard: "Discard this text for good?",
    notLoaded: "Your recovered text could not be loaded",
    notCopied: "The text was not copied",
    notRemoved: "The recovered text is still kept",
    restoredBy: (name: string) => `${name} has restored an earlier version`,
    whereItWent: "What it replaced is kept in the version history.",
    whoHasIt: "An editor can find what it replaced in the version history.",
    keptBoth: {
      title: "Someone changed the same words as you",
      lines: ["Both changes are in the document, side by side. Delete the one that is not wanted."],
    },
    keptTheirs: {
      title: "Part of what you deleted is still there",
      lines: ["Someone typed in that passage meanwhile, so their words stay in the document."],
    },
  },
  {
    title: "Texte récupéré",
    why: "Vous avez tapé ceci dans un passage que quelqu’un a modifié ou supprimé entre-temps. Ce texte n’est pas dans le document.",
    insert: "Le remettre sous le curseur",
    copy: "Copier",
    copied: "Le texte est copié",
    discard: "Abandonner",
    confirmDiscard: "Abandonner ce texte définitivement ?",
    notLoaded: "Votre texte récupéré n’a pas pu être chargé",
    notCopied: "Le texte n’a pas été copié",
    notRemoved: "Le texte récupéré est toujours conservé",
    restoredBy: (name) => `${name} a restauré une version antérieure`,
    whereItWent: "Le texte remplacé est conservé dans l’historique des versions.",
    whoHasIt:
      "Qui peut modifier le document retrouvera le texte remplacé dans l’historique des versions.",
    keptBoth: {
      title: "Quelqu’un a modifié les mêmes mots que vous",
      lines: [
        "Les deux versions sont dans le document, côte à côte. Supprimez celle qui est de trop.",
      ],
    },
    keptTheirs: {
      title: "Une partie de ce que vous avez supprimé est toujours là",
      lines: ["Quelqu’un a écrit dans ce passage entre-temps : ses mots restent dans le document."],
    },
  },
);
