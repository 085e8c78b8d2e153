import type en from "./en";

export default {
  notes: {
    note: (number) => `Note ${number}`,
    blank: "Cette note n’a pas encore de texte.",
    back: (number) => `Revenir à l’appel de la note ${number}`,
    uncalled: "Rien n’appelle cette note\u00a0: elle s’imprime en dernier.",
    remove: "La supprimer",
    stranded: (count) =>
      count > 1
        ? "Ces notes ne sont plus appelées, et restent dans le document"
        : "Cette note n’est plus appelée, et reste dans le document",
  },
} satisfies typeof en;
