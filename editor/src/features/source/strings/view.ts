import { bilingual } from "../../../i18n/bilingual";

export const sourceWords = bilingual(
  {
    title: "Markdown source",
    apply: "Apply",
    discard: "Discard changes",
    back: "Back to the page",
    confirmDiscard: "Discard what you changed in the source?",
    unapplied: "Not applied yet",
    conflict:
      "Someone has changed the same passage, so nothing was applied. Take what you need from the current version, then put yours in its place.",
    current: "Current version",
    yours: "Your version",
    overwrite: "Replace it with mine",
  },
  {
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
);
