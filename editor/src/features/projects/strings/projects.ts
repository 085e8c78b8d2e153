import { bilingual } from "../../../i18n/bilingual";

export const projectWords = bilingual(
  {
    title: "Projects",
    create: "New project",
    actions: "Project actions",
    replace: "Find and replace…",
    rename: "Rename the project",
    remove: "Delete the project",
    confirmRemoval: (name: string) => ({
      title: `Delete the project “${name}”?`,
      intro:
        "Its documents become yours, in no project or folder. The other members lose the access that it gave them.",
      label: "Delete",
    }),
    download: "Download as a zip",
    documentsOnly: "Documents only (.md)",
    instructions: "Instructions for the chat",
    instructionsIntro: "They go with every message to the chat in this project, whoever writes it.",
    instructionsLabel: "Instructions, in 2,000 characters at most",
    instructionsExample: "Answer formally. Give amounts in euros.",
    noInstructions: "Add a tone, names or rules for this project",
  },
  {
    title: "Projets",
    create: "Nouveau projet",
    actions: "Actions du projet",
    replace: "Rechercher et remplacer…",
    rename: "Renommer le projet",
    remove: "Supprimer le projet",
    confirmRemoval: (name) => ({
      title: `Supprimer le projet «\u00a0${name}\u00a0»\u00a0?`,
      intro:
        "Ses documents deviennent les vôtres, hors de tout projet ou dossier. Les autres membres perdent l’accès qu’il leur donnait.",
      label: "Supprimer",
    }),
    download: "Télécharger en zip",
    documentsOnly: "Documents seuls (.md)",
    instructions: "Consignes pour le chat",
    instructionsIntro:
      "Elles accompagnent chaque message au chat dans ce projet, quel qu’en soit l’auteur.",
    instructionsLabel: "Consignes, en 2\u202f000 caractères au plus",
    instructionsExample: "Vouvoie le lecteur. Donne les montants en euros.",
    noInstructions: "Ajoutez un ton, des noms ou des règles pour ce projet",
  },
);
