import { bilingual } from "../bilingual";

export const page = bilingual(
  {
    label: "Document",
    placeholder: "Start writing, or ask the chat for a draft…",
    readOnly: "Read only",
    present: "People here",
    leaveUnsaved: "Some of your text is not saved yet and would be lost. Leave anyway?",
    invalidContent:
      "This document holds something that this page cannot show. Editing is paused so that " +
      "nothing is deleted. Reloading may help.",
  },
  {
    label: "Document",
    placeholder: "Écrivez, ou demandez un brouillon au chat…",
    readOnly: "Lecture seule",
    present: "Personnes présentes",
    leaveUnsaved:
      "Une partie de votre texte n’est pas enregistrée et serait perdue. Quitter quand même\u00a0?",
    invalidContent:
      "Ce document contient un élément que cette page ne sait pas afficher. La modification est " +
      "suspendue pour ne rien effacer. Essayez de recharger.",
  },
);

export const clipboard = bilingual(
  {
    pastedPlain: "Pasted without formatting",
    pasteWarnings: "Pasted, with warnings",
    copiedPlain: "Copied, but not as Markdown",
  },
  {
    pastedPlain: "Collé sans mise en forme",
    pasteWarnings: "Collé, avec des avertissements",
    copiedPlain: "Copié, mais pas en Markdown",
  },
);

export const nodes = bilingual(
  {
    properties: "Properties",
    propertiesSource: "Properties, in YAML",
    removeProperties: "Remove the properties",
    callouts: {
      note: "Note",
      tip: "Tip",
      important: "Important",
      warning: "Warning",
      caution: "Caution",
    },
    done: "Done",
    contents: "Contents",
    noHeadings: "Headings will be listed here.",
    pageBreak: "Page break",
    select: "Select",
    editSource: "Edit the source",
    diagram: "Diagram",
    formula: "Formula, in LaTeX",
    previewFailed: "This cannot be drawn",
  },
  {
    properties: "Propriétés",
    propertiesSource: "Propriétés, en YAML",
    removeProperties: "Supprimer les propriétés",
    callouts: {
      note: "Remarque",
      tip: "Conseil",
      important: "Important",
      warning: "Avertissement",
      caution: "Attention",
    },
    done: "Fait",
    contents: "Table des matières",
    noHeadings: "Les titres apparaîtront ici.",
    pageBreak: "Saut de page",
    select: "Sélectionner",
    editSource: "Modifier la source",
    diagram: "Diagramme",
    formula: "Formule, en LaTeX",
    previewFailed: "Impossible de le dessiner",
  },
);
