import type en from "./en";

export default {
  source: {
    title: "Source Markdown",
    apply: "Appliquer",
    discard: "Abandonner",
    back: "Revenir à la page",
    confirmDiscard: "Abandonner vos modifications de la source\u00a0?",
    unapplied: "Pas encore appliqué",
    conflict:
      "Quelqu’un a modifié le même passage\u00a0: rien n’a été appliqué. Reprenez ce qu’il vous faut de la version actuelle, puis remplacez-la par la vôtre.",
    current: "Version actuelle",
    yours: "Votre version",
    overwrite: "La remplacer par la mienne",
  },
} satisfies typeof en;
