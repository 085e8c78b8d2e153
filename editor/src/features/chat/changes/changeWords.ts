import type { EditStatus } from "../../../api/types";
import { bilingual } from "../../../i18n/bilingual";

/** A document is `partly` applied if nothing waits, and only some of its changes are made. */
export type Standing = EditStatus | "partly";

const inFrench = (one: string) => (count: number) => `${count} ${one}${count > 1 ? "s" : ""}`;

export const changeWords = bilingual(
  {
    documents: (count: number) => (count === 1 ? "1 document" : `${count} documents`),
    standings: {
      applied: (count: number) => `${count} applied`,
      created: (count: number) => `${count} created`,
      partly: (count: number) => `${count} partly applied`,
      proposed: (count: number) => `${count} waiting`,
      undone: (count: number) => `${count} undone`,
      rejected: (count: number) => `${count} rejected`,
    },
    someApplied: (count: number, of: number) => `${count} of ${of} applied`,
    actionStatuses: {
      proposed: "Waiting for you",
      applied: "Done",
      rejected: "Rejected",
      undone: "Undone",
    },
    thisDocument: "This document",
    quoted: (title: string) => `“${title}”`,
    created: "New document",
    inTrash: "In the trash",
    review: "Review",
    title: "Review the changes",
    found: (count: number) => (count === 1 ? "Found once." : `Found ${count} times.`),
    undoAll: "Undo all",
    redoAll: "Redo all",
    reopen: "Reconsider",
    reopenAll: "Reconsider all",
    outOfReach: (count: number) =>
      count === 1
        ? "One document is in the trash or no longer shared with you. It is not listed, and is left as it is."
        : `${count} documents are in the trash or no longer shared with you. They are not listed, and are left as they are.`,
    others: {
      accept: "Accept the others",
      redo: "Redo the others",
      reject: "Reject the others",
      reopen: "Reconsider the others",
      undo: "Undo the others",
    },
    acceptAnyway: "Accept anyway",
    holdsPrivateText: (titles: string) =>
      `The changes to ${titles} may hold text from documents or instructions that some readers may not read. Once you accept, they can read that text.`,
    waits: "Nothing changes until you accept.",
    inYourName: "Replies are sent in your name once you accept.",
    actions: {
      create: "Create the document",
      rename: "Rename",
      move: "Move to the folder",
      moveToTop: "Move to the top of the project",
      tag: "Tags",
      trash: "Move to the trash",
      reply: "Reply",
      resolve: "Resolve the comment",
    },
    commentGone: "The comment has been deleted.",
  },
  {
    documents: inFrench("document"),
    standings: {
      applied: inFrench("modifié"),
      created: inFrench("créé"),
      partly: (count) => `${inFrench("modifié")(count)} en partie`,
      proposed: (count) => `${count} en attente`,
      undone: inFrench("annulé"),
      rejected: inFrench("refusé"),
    },
    someApplied: (count, of) => `${inFrench("appliqué")(count)} sur ${of}`,
    actionStatuses: {
      proposed: "Attend votre accord",
      applied: "Fait",
      rejected: "Refusé",
      undone: "Annulé",
    },
    thisDocument: "Ce document",
    quoted: (title) => `«\u00a0${title}\u00a0»`,
    created: "Nouveau document",
    inTrash: "Dans la corbeille",
    review: "Relire",
    title: "Relire les changements",
    found: (count) => `${inFrench("occurrence")(count)}.`,
    undoAll: "Tout annuler",
    redoAll: "Tout rétablir",
    reopen: "Réexaminer",
    reopenAll: "Tout réexaminer",
    outOfReach: (count) =>
      count === 1
        ? "Un document est dans la corbeille ou n’est plus partagé avec vous. Il n’est pas listé, et reste tel quel."
        : `${count} documents sont dans la corbeille ou ne sont plus partagés avec vous. Ils ne sont pas listés, et restent tels quels.`,
    others: {
      accept: "Accepter les autres",
      reject: "Refuser les autres",
      reopen: "Réexaminer les autres",
      undo: "Annuler les autres",
      redo: "Rétablir les autres",
    },
    acceptAnyway: "Accepter quand même",
    holdsPrivateText: (titles) =>
      `Les changements de ${titles} peuvent reprendre un texte auquel certains de leurs lecteurs n’ont pas accès. Après votre accord, ils pourront le lire.`,
    waits: "Rien ne change avant votre accord.",
    inYourName: "Les réponses partent en votre nom, après votre accord.",
    actions: {
      create: "Créer le document",
      rename: "Renommer",
      move: "Déplacer dans le dossier",
      moveToTop: "Déplacer à la racine du projet",
      tag: "Étiquettes",
      trash: "Mettre à la corbeille",
      reply: "Répondre",
      resolve: "Résoudre le commentaire",
    },
    commentGone: "Le commentaire a été supprimé.",
  },
);
