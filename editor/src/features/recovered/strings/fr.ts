import type en from "./en";

export default {
  recovered: {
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
  },
} satisfies typeof en;
