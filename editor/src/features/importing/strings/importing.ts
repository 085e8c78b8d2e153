import { bilingual } from "../../../i18n/bilingual";
import { de } from "../../../i18n/elision";

export const importWords = bilingual(
  {
    nothing: "There is no document to import",
    formats:
      "Choose Word, OpenDocument, PDF, HTML, Markdown or text files, or a zip of them. An image goes in an open document.",
    progress: (rank: number, total: number) =>
      total === 1 ? "Importing…" : `Importing ${rank} of ${total}…`,
    stop: "Stop",
    cutOff: "The server cannot be reached. The import goes on there: do not send it again.",
    cutShort: "The import stopped before its end.",
    imported: (count: number) => `${count} ${count === 1 ? "document" : "documents"} imported`,
    skipped: (count: number) =>
      `Stopped: ${count === 1 ? "one file was" : `${count} files were`} not sent.`,
    openProject: (name: string) => `Open the project “${name}”`,
    withWarnings: (name: string) => `${name} was imported, with warnings`,
    leftOutOf: (count: number) =>
      `What was left out of ${count === 1 ? "one document" : `${count} documents`}`,
    failed: (count: number) =>
      `${count === 1 ? "One file was" : `${count} files were`} not imported`,
    dismiss: (name: string) => `Dismiss ${name}`,
    dismissAll: "Dismiss all",
    notDismissed: "The file is still listed",
    showAll: "Show all",
    importedFrom: (name: string) => `Imported from ${name}`,
    leftOut: "The import left out or changed what follows.",
    noWarning: "The import gave no warning.",
    download: "Download the original",
  },
  {
    nothing: "Il n’y a aucun document à importer",
    formats:
      "Choisissez des fichiers Word, OpenDocument, PDF, HTML, Markdown ou texte, ou un zip. Une image se dépose dans un document ouvert.",
    progress: (rank, total) =>
      total === 1 ? "Import en cours…" : `Import de ${rank} sur ${total}…`,
    stop: "Arrêter",
    cutOff: "Le serveur est injoignable. L’import s’y poursuit\u00a0: ne le relancez pas.",
    cutShort: "L’import s’est arrêté avant la fin.",
    imported: (count) => `${count} ${count < 2 ? "document importé" : "documents importés"}`,
    skipped: (count) =>
      `Arrêté\u00a0: ${count === 1 ? "un fichier n’a pas été envoyé" : `${count} fichiers n’ont pas été envoyés`}.`,
    openProject: (name) => `Ouvrir le projet «\u00a0${name}\u00a0»`,
    withWarnings: (name) => `${name} a été importé, avec des avertissements`,
    leftOutOf: (count) =>
      `Ce qui a été omis dans ${count === 1 ? "un document" : `${count} documents`}`,
    failed: (count) =>
      count === 1 ? "Un fichier n’a pas été importé" : `${count} fichiers n’ont pas été importés`,
    dismiss: (name) => `Retirer ${name}`,
    dismissAll: "Tout retirer",
    notDismissed: "Le fichier est toujours dans la liste",
    showAll: "Tout afficher",
    importedFrom: (name) => `Importé ${de(name)}`,
    leftOut: "L’import a omis ou modifié ce qui suit.",
    noWarning: "L’import n’a donné aucun avertissement.",
    download: "Télécharger l’original",
  },
);
