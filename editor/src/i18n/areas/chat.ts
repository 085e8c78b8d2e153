import type { Reading } from "../../api/types";
import { bilingual } from "../bilingual";

export const chat = bilingual(
  {
    title: "Chat",
    hide: "Hide the chat",
    box: "Message",
    placeholder: "Ask a question, or ask for a change…",
    placeholderWithQuote: "What should be done with this passage?",
    send: "Send",
    stop: "Stop",
    stopped: "Stopped",
    working: "Working…",
    emptyTitle: "Write with the chat",
    emptyText: (undo: string) =>
      `Ask about the document, or say what to change. Select a passage to work on it alone. ${undo} takes an edit back.`,
    titleForReaders: "Read with the chat",
    emptyForReaders: "Ask about the document, or about a passage that you select.",
    placeholderForReaders: "Ask a question…",
    removeQuote: "Remove the quote",
    selectedItem: "Selected item",
    actions: {
      correct: "Correct",
      shorten: "Shorten",
      rephrase: "Rephrase",
      translate: "Translate",
    },
    translateInto: { en: "Translate into English", fr: "Translate into French" },
    mode: "The chat’s edits",
    modes: { apply: "Apply at once", review: "Review first" },
    modeNotSaved: "Your choice was not saved",
    reword: "Edit what you asked",
    newWording: "New wording",
    laterTurnsGo: "What follows will be removed.",
    askAgain: "Ask again",
    insert: "Insert below the cursor",
    keep: "Keep as a document",
    unchanged: "Document unchanged",
    progress: (done: number, total: number) => `${done} of ${total} sections done`,
    instructions: "Lasting instructions",
    forget: "Remove this instruction",
    notices: {
      budget_low: (percent: number) =>
        percent < 100
          ? `${percent}% of this month’s budget for the chat is spent.`
          : "This month’s budget for the chat is spent. An administrator can raise it.",
      kept_private: () =>
        "The new document is shared with nobody: it may hold text that some readers of the project may not read. Check it, then move it to the project.",
      no_change: () => "The model found nothing to change.",
      sections_kept: (count: number) =>
        `${count === 1 ? "One section was" : `${count} sections were`} left untouched: the model’s text was unusable.`,
      changes_dropped: (count: number) =>
        `${count === 1 ? "One change was" : `${count} changes were`} left out: someone changed the same words.`,
    },
  },
  {
    title: "Chat",
    hide: "Masquer le chat",
    box: "Message",
    placeholder: "Une question, une modification…",
    placeholderWithQuote: "Que faire de ce passage\u00a0?",
    send: "Envoyer",
    stop: "Arrêter",
    stopped: "Arrêté",
    working: "En cours…",
    emptyTitle: "Écrire avec le chat",
    emptyText: (undo) =>
      `Posez une question sur le document, ou dites quoi changer. Sélectionnez un passage pour ne travailler que lui. ${undo} annule une modification.`,
    titleForReaders: "Lire avec le chat",
    emptyForReaders: "Posez une question sur le document, ou sur un passage sélectionné.",
    placeholderForReaders: "Une question…",
    removeQuote: "Retirer la citation",
    selectedItem: "Élément sélectionné",
    actions: {
      correct: "Corriger",
      shorten: "Raccourcir",
      rephrase: "Reformuler",
      translate: "Traduire",
    },
    translateInto: { en: "Traduire en anglais", fr: "Traduire en français" },
    mode: "Les modifications du chat",
    modes: { apply: "Appliquer aussitôt", review: "Relire d’abord" },
    modeNotSaved: "Votre choix n’a pas été enregistré",
    reword: "Modifier votre demande",
    newWording: "Nouvelle demande",
    laterTurnsGo: "La suite sera retirée.",
    askAgain: "Redemander",
    insert: "Insérer sous le curseur",
    keep: "Garder comme document",
    unchanged: "Document inchangé",
    progress: (done, total) => `Sections traitées\u00a0: ${done} sur ${total}`,
    instructions: "Consignes durables",
    forget: "Retirer cette consigne",
    notices: {
      budget_low: (percent) =>
        percent < 100
          ? `${percent}\u00a0% du budget mensuel du chat sont dépensés.`
          : "Le budget mensuel du chat est épuisé. Un administrateur peut l’augmenter.",
      kept_private: () =>
        "Le nouveau document n’est partagé avec personne\u00a0: il peut reprendre un texte auquel certains lecteurs du projet n’ont pas accès. Relisez-le, puis déplacez-le dans le projet.",
      no_change: () => "Le modèle n’a rien trouvé à changer.",
      sections_kept: (count) =>
        `${count === 1 ? "Une section est restée telle quelle" : `${count} sections sont restées telles quelles`}\u00a0: le texte du modèle était inutilisable.`,
      changes_dropped: (count) =>
        `${count === 1 ? "Un changement a été écarté" : `${count} changements ont été écartés`}\u00a0: quelqu’un a modifié les mêmes mots.`,
    },
  },
);

export const attachments = bilingual(
  {
    label: "Attachments",
    add: "Attach a file",
    drop: "Drop to attach",
    reading: "Reading…",
    length: (count: string) => `${count} characters`,
    remove: (name: string) => `Remove ${name}`,
    unfold: "Put back as text",
    pasted: "Pasted text",
    alone: "See what is attached.",
    tooMany: (most: number) => `A message takes ${most} attachments at most`,
    importInstead: "Import the files into a project, and ask there.",
    removeFailed: "Remove what could not be read, then send.",
    more: "Show more",
  },
  {
    label: "Pièces jointes",
    add: "Joindre un fichier",
    drop: "Déposez pour joindre",
    reading: "Lecture…",
    length: (count) => `${count} caractères`,
    remove: (name) => `Retirer ${name}`,
    unfold: "Remettre en texte",
    pasted: "Texte collé",
    alone: "Voir ce qui est joint.",
    tooMany: (most) => `Un message accepte ${most} pièces jointes au plus`,
    importInstead: "Importez les fichiers dans un projet, et posez-y votre question.",
    removeFailed: "Retirez ce qui n’a pas pu être lu, puis envoyez.",
    more: "Voir la suite",
  },
);

export const sources = bilingual(
  {
    label: "Sources",
    named: (number: number, title: string) => `Source ${number}: ${title}`,
    read: ({ passages, documents, of }: Reading) =>
      passages === 0
        ? `Nothing was read in the ${of === 1 ? "other document" : `${of} other documents`}.`
        : `${passages} ${passages === 1 ? "passage" : "passages"} read, in ${documents} of ${of} ${of === 1 ? "document" : "documents"}.`,
    unnamed: "source",
    gone: "This passage was not found. It may have changed.",
  },
  {
    label: "Sources",
    named: (number, title) => `Source ${number}\u00a0: ${title}`,
    read: ({ passages, documents, of }) =>
      passages === 0
        ? `Rien n’a été lu dans ${of === 1 ? "l’autre document" : `les ${of} autres documents`}.`
        : `${passages} ${passages === 1 ? "passage lu" : "passages lus"}, dans ${documents} ${documents === 1 ? "document" : "documents"} sur ${of}.`,
    unnamed: "source",
    gone: "Ce passage est introuvable. Il a peut-être changé.",
  },
);

export const memory = bilingual(
  {
    title: "Memory",
    proposed: "Remember this?",
    kept: "Remembered",
    dismissed: "Not remembered",
    keep: "Keep",
    dismiss: "Dismiss",
  },
  {
    title: "Mémoire",
    proposed: "Faut-il le retenir\u00a0?",
    kept: "Retenu",
    dismissed: "Non retenu",
    keep: "Retenir",
    dismiss: "Écarter",
  },
);

export const manifest = bilingual(
  {
    label: "Details of this turn",
    model: "Model",
    calls: "Calls",
    read: "Tokens read",
    written: "Tokens written",
    firstToken: "First token",
    time: "Time",
    tools: "Tools used",
    blocks: "Prompt blocks",
  },
  {
    label: "Détails de cet échange",
    model: "Modèle",
    calls: "Appels",
    read: "Jetons lus",
    written: "Jetons écrits",
    firstToken: "Premier jeton",
    time: "Durée",
    tools: "Outils utilisés",
    blocks: "Blocs du prompt",
  },
);
