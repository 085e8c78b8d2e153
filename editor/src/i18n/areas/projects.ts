import { bilingual } from "../bilingual";

export const projects = bilingual(
  {
    title: "Projects",
    create: "New project",
    actions: "Project actions",
    rename: "Rename the project",
    remove: "Delete the project",
    confirmRemoval: (name: string) => `Delete the project “${name}”? Its documents are kept.`,
    notRemoved: "The project was not deleted",
    download: "Download as a zip",
    move: (title: string) => `Move ${title}`,
    moveTo: "Move to",
    none: "No project",
    notMoved: "The document was not moved",
  },
  {
    title: "Projets",
    create: "Nouveau projet",
    actions: "Actions du projet",
    rename: "Renommer le projet",
    remove: "Supprimer le projet",
    confirmRemoval: (name) =>
      `Supprimer le projet «\u00a0${name}\u00a0»\u00a0? Ses documents sont conservés.`,
    notRemoved: "Le projet n’a pas été supprimé",
    download: "Télécharger en zip",
    move: (title) => `Déplacer ${title}`,
    moveTo: "Déplacer vers",
    none: "Aucun projet",
    notMoved: "Le document n’a pas été déplacé",
  },
);
