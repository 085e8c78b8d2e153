import { bilingual } from "../../../i18n/bilingual";

export const memoryWords = bilingual(
  {
    intro:
      "What the chat knows of you in every conversation. It keeps nothing here without your consent.",
    label: "Something to remember",
    example: "I work in York",
    add: "Add",
    empty: "Nothing yet. Add a fact or a preference, or tell the chat “Remember that…”.",
    newWording: "New wording",
    reword: (text: string) => `Reword “${text}”`,
    remove: (text: string) => `Forget “${text}”`,
  },
  {
    intro:
      "Ce que le chat sait de vous dans toutes vos conversations. Il n’y garde rien sans votre accord.",
    label: "Une chose à retenir",
    example: "Je travaille à Lyon",
    add: "Ajouter",
    empty:
      "Rien pour l’instant. Ajoutez un fait ou une préférence, ou dites au chat «\u00a0Retiens que…\u00a0».",
    newWording: "Nouvelle formulation",
    reword: (text) => `Reformuler «\u00a0${text}\u00a0»`,
    remove: (text) => `Oublier «\u00a0${text}\u00a0»`,
  },
);
