import { bilingual } from "../bilingual";

export const look = bilingual(
  {
    template: "Template",
    templates: {
      default: "Default",
      report: "Report",
      letter: "Letter",
      minutes: "Minutes",
      protocol: "Protocol",
    },
    logo: "Logo",
    fault: "The properties cannot be read, so the default look is shown.",
    notChanged: "The look was not changed",
    retrying: "A field or a setting is not saved yet.",
    fieldRefused: (label: string, text: string) => `${label} was not saved (“${text}”).`,
    giveUp: "Discard",
    labelled: (name: string) => `${name}: `,
    becomes: "becomes",
    none: "(empty)",
    anImage: "an image",
  },
  {
    template: "Modèle",
    templates: {
      default: "Standard",
      report: "Rapport",
      letter: "Lettre",
      minutes: "Compte rendu",
      protocol: "Protocole",
    },
    logo: "Logo",
    fault: "Les propriétés sont illisibles\u00a0: l’aspect standard est affiché.",
    notChanged: "L’aspect n’a pas été modifié",
    retrying: "Un champ ou un réglage n’est pas encore enregistré.",
    fieldRefused: (label, text) =>
      `Le champ ${label} n’a pas été enregistré («\u00a0${text}\u00a0»).`,
    giveUp: "Abandonner",
    labelled: (name) => `${name}\u00a0: `,
    becomes: "devient",
    none: "(vide)",
    anImage: "une image",
  },
);
