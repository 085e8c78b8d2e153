import type en from "./en";

export default {
  syncing: {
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
    notUndone: "La modification n’a pas été annulée",
    templateNotChanged: "L’aspect n’a pas été modifié",
  },
  unappliedSource: {
    kept: "Vos modifications de la source ne sont pas appliquées",
    keptHow:
      "Ce navigateur les conserve. Rouvrez la source Markdown pour les appliquer ou les abandonner.",
    notKept:
      "Ce navigateur n’a plus de place pour conserver vos modifications. Appliquez-les avant de fermer l’onglet.",
  },
} satisfies typeof en;
