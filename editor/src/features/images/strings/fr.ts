import { de } from "../../../i18n/elision";
import type en from "./en";

export default {
  images: {
    image: "Image",
    uploading: (name) => `Envoi ${de(name)}…`,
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
} satisfies typeof en;
