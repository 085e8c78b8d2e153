import { bilingual } from "../bilingual";

export const suggesting = bilingual(
  {
    mode: "Mode",
    label: "Suggestions",
    count: (count: number) => (count === 1 ? "1 suggestion" : `${count} suggestions`),
    next: "Next suggestion",
    previous: "Previous suggestion",
    by: (author: string) => `Suggestion by ${author}`,
    chatFor: (author: string) => `Chat (${author})`,
    programOf: (author: string) => `Program (${author})`,
    unfit: (count: number) => (count === 1 ? "1 no longer fits" : `${count} no longer fit`),
    notDrawn: (count: number) => `${count} not in the page`,
    held: "A change that draws on a private document was left: accept it by itself, in the chat.",
    left: (count: number) =>
      count === 1
        ? "One suggestion was left: it, or its passage, has changed."
        : `${count} suggestions were left: they, or their passages, have changed.`,
    notSaved: "Your suggestion is not saved: keep this tab open.",
    kept: "Your suggestion is not sent yet, and is kept in this browser.",
    discard: "Discard",
    confirmDiscard: "Discard what is not saved?",
    leaveUnsent:
      "Your suggestion is not sent, and will wait until you open this document again. Leave anyway?",
    noImages: "A new image cannot be suggested, so nothing was added.",
    unavailable: "Suggesting is not available",
  },
  {
    mode: "Mode",
    label: "Suggestions",
    count: (count) => (count === 1 ? "1 suggestion" : `${count} suggestions`),
    next: "Suggestion suivante",
    previous: "Suggestion précédente",
    by: (author) => `Suggestion de ${author}`,
    chatFor: (author) => `Chat (${author})`,
    programOf: (author) => `Programme (${author})`,
    unfit: (count) => (count === 1 ? "1 ne s’applique plus" : `${count} ne s’appliquent plus`),
    notDrawn: (count) => `${count} hors de la page`,
    held: "Une modification tirée d’un document privé est restée\u00a0: acceptez-la à part, dans le chat.",
    left: (count) =>
      count === 1
        ? "Une suggestion est restée\u00a0: elle a changé, ou son passage."
        : `${count} suggestions sont restées\u00a0: elles ont changé, ou leurs passages.`,
    notSaved: "Votre suggestion n’est pas enregistrée\u00a0: gardez cet onglet ouvert.",
    kept: "Votre suggestion n’est pas encore envoyée\u00a0: ce navigateur la conserve.",
    discard: "Abandonner",
    confirmDiscard: "Abandonner ce qui n’est pas enregistré\u00a0?",
    leaveUnsent:
      "Votre suggestion n’est pas envoyée\u00a0: elle attendra que vous rouvriez ce document. Quitter quand même\u00a0?",
    noImages: "Une nouvelle image ne peut pas être suggérée\u00a0: rien n’a été ajouté.",
    unavailable: "Le mode suggestion est indisponible",
  },
);
