import { bilingual } from "../bilingual";

export const images = bilingual(
  {
    image: "Image",
    uploading: (name: string) => `Uploading ${name}…`,
    storing: "Storing a copy…",
    notAdded: (name: string) => `${name} was not added`,
    notStored: "No copy could be stored",
    retry: "Try again",
    chooseAnother: "Choose a file",
    remove: "Remove",
    onlyImages: "Only images can be added to the page",
    elsewhere: (host: string) => `On ${host}, which has not been contacted`,
    storeCopy: "Store a copy",
    missing: (name: string) => `The file ${name} is missing`,
    awaitsServer: "It will show once the server is back",
    notArrived: (name: string) => `${name} has not arrived yet`,
    upload: "Upload it",
    leaveUnsent:
      "An image is not uploaded yet, and will wait until you open this document again. Leave anyway?",
    caption: "Caption",
    captionHint: "Printed under the image",
    alt: "Alt text",
    altHint: "For those who cannot see it",
    smaller: "Smaller",
    larger: "Larger",
    naturalSize: "Original size",
    replace: "Replace with a file",
    replaceFromLibrary: "Replace with an uploaded image",
    library: "Uploaded images",
    emptyLibrary: "The images that you add to your documents will be listed here.",
  },
  {
    image: "Image",
    uploading: (name) => `Envoi de ${name}…`,
    storing: "Copie en cours…",
    notAdded: (name) => `${name} n’a pas été ajouté`,
    notStored: "La copie a échoué",
    retry: "Réessayer",
    chooseAnother: "Choisir un fichier",
    remove: "Supprimer",
    onlyImages: "Seules des images peuvent être ajoutées à la page",
    elsewhere: (host) => `Sur ${host}, qui n’a pas été contacté`,
    storeCopy: "Enregistrer une copie",
    missing: (name) => `Le fichier ${name} est absent`,
    awaitsServer: "Elle s’affichera au retour du serveur",
    notArrived: (name) => `${name} n’est pas encore arrivé`,
    upload: "L’envoyer",
    leaveUnsent:
      "Une image n’est pas encore envoyée\u00a0: elle attendra que vous rouvriez ce document. Quitter quand même\u00a0?",
    caption: "Légende",
    captionHint: "Imprimée sous l’image",
    alt: "Texte alternatif",
    altHint: "Pour qui ne la voit pas",
    smaller: "Réduire",
    larger: "Agrandir",
    naturalSize: "Taille d’origine",
    replace: "Remplacer par un fichier",
    replaceFromLibrary: "Remplacer par une image déjà envoyée",
    library: "Images déjà envoyées",
    emptyLibrary: "Les images ajoutées à vos documents apparaîtront ici.",
  },
);

export const notes = bilingual(
  {
    note: (number: number) => `Footnote ${number}`,
    blank: "This footnote has no text yet.",
    back: (number: number) => `Back to the call of footnote ${number}`,
    uncalled: "Nothing calls this footnote, so it prints last.",
    remove: "Delete it",
    stranded: (count: number): string =>
      count > 1
        ? "These footnotes are no longer called, and stay in the document"
        : "This footnote is no longer called, and stays in the document",
  },
  {
    note: (number) => `Note ${number}`,
    blank: "Cette note n’a pas encore de texte.",
    back: (number) => `Revenir à l’appel de la note ${number}`,
    uncalled: "Rien n’appelle cette note\u00a0: elle s’imprime en dernier.",
    remove: "La supprimer",
    stranded: (count) =>
      count > 1
        ? "Ces notes ne sont plus appelées, et restent dans le document"
        : "Cette note n’est plus appelée, et reste dans le document",
  },
);

export const code = bilingual(
  {
    language: "Language of the code",
    plain: "Plain text",
    diagram: "Diagram (Mermaid)",
    formula: "Formula (LaTeX)",
    line: (number: number) => `line ${number}`,
  },
  {
    language: "Langage du code",
    plain: "Texte brut",
    diagram: "Diagramme (Mermaid)",
    formula: "Formule (LaTeX)",
    line: (number) => `ligne ${number}`,
  },
);
