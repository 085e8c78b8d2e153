import { bilingual } from "../../i18n/bilingual";

export const replacingWords = bilingual(
  {
    inProject: "Replace in the whole project…",
    title: (project: string) => `Find and replace in ${project}`,
    intro: "You review the changes before any document changes, and can undo them.",
    find: "Find",
    replace: "Replace with",
    replaceHint: "Leave it empty to delete the words.",
    matchCase: "Match case",
    wholeWords: "Whole words",
    start: "Review the changes",
    searching: "Searching…",
    nothing: "Nothing to replace was found in this project.",
  },
  {
    inProject: "Remplacer dans tout le projet…",
    title: (project) => `Rechercher et remplacer dans ${project}`,
    intro: "Vous relisez les changements avant qu’un document ne change, et pouvez les annuler.",
    find: "Rechercher",
    replace: "Remplacer par",
    replaceHint: "Laissez vide pour supprimer les mots.",
    matchCase: "Respecter la casse",
    wholeWords: "Mots entiers",
    start: "Relire les changements",
    searching: "Recherche…",
    nothing: "Rien à remplacer n’a été trouvé dans ce projet.",
  },
);
