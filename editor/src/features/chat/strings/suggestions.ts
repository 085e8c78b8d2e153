import { bilingual } from "../../../i18n/bilingual";

export const suggestionWords = bilingual(
  {
    label: "Things to ask",
    letter: "Draft a letter to the town hall",
    agenda: "Draft the agenda of a meeting",
    summary: "Summarise this document",
    proofread: "Fix the spelling and the grammar",
    actions: "List the decisions, and who must do what",
    changes: "What has changed since Monday?",
    address: "Address the open comments",
    comments: "What do the comments ask for?",
    compare: "Check this against the project",
    projectReport: "Draft a report from this project’s documents",
    openActions: "Which actions are still open?",
    week: "Which documents changed this week?",
  },
  {
    label: "Idées de demandes",
    letter: "Rédige une lettre à la mairie",
    agenda: "Rédige l’ordre du jour d’une réunion",
    summary: "Résume ce document",
    proofread: "Corrige l’orthographe et la grammaire",
    actions: "Liste les décisions, et qui doit faire quoi",
    changes: "Qu’est-ce qui a changé depuis lundi\u00a0?",
    address: "Traite les commentaires ouverts",
    comments: "Que demandent les commentaires\u00a0?",
    compare: "Est-ce cohérent avec le reste du projet\u00a0?",
    projectReport: "Rédige un rapport à partir des documents du projet",
    openActions: "Quelles actions restent à faire\u00a0?",
    week: "Quels documents ont changé cette semaine\u00a0?",
  },
);
