import type en from "./en";

export default {
  template: {
    templates: {
      default: "Standard",
      report: "Rapport",
      letter: "Lettre",
      minutes: "Compte rendu",
      protocol: "Protocole",
    },
    logo: "Logo",
    fault: "Les propriétés sont illisibles\u00a0: l’aspect standard est affiché.",
    retrying: "Un champ ou un réglage n’est pas encore enregistré.",
    fieldRefused: (label, text) =>
      `Le champ ${label} n’a pas été enregistré («\u00a0${text}\u00a0»).`,
    giveUp: "Abandonner",
    becomes: "devient",
    none: "(vide)",
    anImage: "une image",
    label: "Modèle",
  },
} satisfies typeof en;
