import { bilingual } from "../../../i18n/bilingual";

export const checkWords = bilingual(
  {
    title: "How good the model is",
    intro: (count: number) =>
      `The check makes ${count} requests about sample documents, in English and French. To pass, a model gets 90% right, with one wrong edit at most.`,
    noModel: "There is no model to check yet.",
    start: "Check this model",
    cancel: "Cancel the check",
    charged: (host: string, count: number) =>
      `If ${host} charges for calls, it will charge for these: up to ${2 * count} requests, of a few calls each. They count against the budget.`,
    slow: "Without a graphics card, this can take an hour or more. You can leave this page, and people can go on using the chat.",
    starting: "Starting…",
    progress: (path: string, done: number, total: number) => `${path}: ${done} of ${total} done`,
    stopped: "The last check stopped before its end, and changed nothing.",
    verdicts: {
      passed: "This model has passed.",
      notPassed: "This model has not passed.",
      unchecked: "This model has not been checked.",
    },
    ways: {
      tools: "It chooses what to read and change by itself, with tools.",
      guided: "Coscribe guides it through one simple request at a time.",
    },
    imposed: "A setting decides this.",
    edits: {
      applied: "Its edits are applied at once, and can be undone.",
      appliedAnyway:
        "Its edits are still applied at once, so tell people to read them, or choose another model.",
      proposed: "Until it passes, all its edits are proposals that wait for a person.",
    },
    paths: { tools: "With tools", guided: "Guided by Coscribe" },
    givenUp: (asked: number) => `Given up after ${asked} requests.`,
    refused: "The model’s server refuses tools.",
    right: "Right",
    score: (right: number, asked: number, percent: number) => `${right} of ${asked} (${percent}%)`,
    interval: (low: number, high: number) => `95% interval: ${low} to ${high}%`,
    wrongEdits: "Wrong edits",
    speed: "Median time",
    seconds: (seconds: string) => `${seconds}\u00a0s a request`,
    rate: (tokens: string) => `Writes ${tokens} tokens a second`,
    misses: (count: number) => (count === 1 ? "1 failed request" : `${count} failed requests`),
    faults: {
      wrong_edit: "It made a wrong edit.",
      unwanted_edit: "It made an edit where none was wanted.",
      no_edit: "It made no edit.",
      wrong_answer: "Its answer was wrong.",
    },
    checkedOn: (moment: string) => `Checked on ${moment}.`,
  },
  {
    title: "Ce que vaut le modèle",
    intro: (count) =>
      `L’évaluation fait ${count} demandes sur des documents d’exemple, en français et en anglais. Pour être validé, un modèle en réussit 90\u00a0%, avec une modification erronée au plus.`,
    noModel: "Il n’y a pas encore de modèle à évaluer.",
    start: "Évaluer ce modèle",
    cancel: "Annuler l’évaluation",
    charged: (host, count) =>
      `Si ${host} facture les appels, ceux-ci le seront aussi\u00a0: jusqu’à ${2 * count} demandes, de quelques appels chacune. Ils comptent dans le budget.`,
    slow: "Sans carte graphique, cela peut prendre une heure ou plus. Vous pouvez quitter cette page, et le chat reste utilisable.",
    starting: "Démarrage…",
    progress: (path, done, total) => `${path}\u00a0: ${done} sur ${total}`,
    stopped: "La dernière évaluation s’est arrêtée avant la fin, et n’a rien changé.",
    verdicts: {
      passed: "Ce modèle est validé.",
      notPassed: "Ce modèle n’est pas validé.",
      unchecked: "Ce modèle n’a pas été évalué.",
    },
    ways: {
      tools: "Il choisit lui-même quoi lire et modifier, avec des outils.",
      guided: "Coscribe le guide, pour une demande simple à la fois.",
    },
    imposed: "Un réglage l’impose.",
    edits: {
      applied: "Ses modifications sont appliquées aussitôt, et peuvent être annulées.",
      appliedAnyway:
        "Ses modifications restent appliquées aussitôt\u00a0: demandez à chacun de les relire, ou choisissez un autre modèle.",
      proposed:
        "Tant qu’il n’est pas validé, toutes ses modifications sont des propositions à accepter.",
    },
    paths: { tools: "Avec des outils", guided: "Guidé par Coscribe" },
    givenUp: (asked) => `Abandon après ${asked} demandes.`,
    refused: "Le serveur du modèle refuse les outils.",
    right: "Réussites",
    score: (right, asked, percent) => `${right} sur ${asked} (${percent}\u00a0%)`,
    interval: (low, high) => `Intervalle à 95\u00a0%\u00a0: de ${low} à ${high}\u00a0%`,
    wrongEdits: "Modifications erronées",
    speed: "Temps médian",
    seconds: (seconds) => `${seconds}\u00a0s par demande`,
    rate: (tokens) => `Écrit ${tokens} jetons par seconde`,
    misses: (count) => (count === 1 ? "1 demande manquée" : `${count} demandes manquées`),
    faults: {
      wrong_edit: "Sa modification est erronée.",
      unwanted_edit: "Il a modifié le document alors qu’il ne fallait pas.",
      no_edit: "Il n’a rien modifié.",
      wrong_answer: "Sa réponse est fausse.",
    },
    checkedOn: (moment) => `Évalué le ${moment}.`,
  },
);
