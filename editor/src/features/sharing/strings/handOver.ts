import { bilingual } from "../../../i18n/bilingual";

export const handOverWords = bilingual(
  {
    open: "Hand over…",
    title: { document: "Hand over this document", project: "Hand over this project" },
    intro:
      "The person whom you choose becomes the owner in your place, and you become an editor. Everyone who has access is told.",
    heir: "New owner’s email or name",
    submit: "Hand over",
    chooseOne: "Choose one person among the suggestions, or give their address.",
    confirm: (email: string) =>
      `Hand it over to ${email}? You will become an editor, and cannot take it back yourself.`,
    done: (name: string) => `Handed over to ${name}. You are now an editor.`,
  },
  {
    open: "Transférer…",
    title: { document: "Transférer ce document", project: "Transférer ce projet" },
    intro:
      "La personne choisie en devient propriétaire à votre place, et vous gardez le droit de modifier. Tous ceux qui y ont accès sont prévenus.",
    heir: "Adresse e-mail ou nom du nouveau propriétaire",
    submit: "Transférer",
    chooseOne: "Choisissez une seule personne parmi les suggestions, ou donnez son adresse.",
    confirm: (email) =>
      `Le transférer à ${email}\u00a0? Vous pourrez encore le modifier, mais pas le reprendre vous-même.`,
    done: (name) => `Transféré à ${name}. Vous pouvez encore le modifier.`,
  },
);
