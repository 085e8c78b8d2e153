import { bilingual } from "../../../i18n/bilingual";

export const modelWords = bilingual(
  {
    offerTitle: "The chat needs a model",
    offer: "A small model can run on this server. Your text never leaves it.",
    download: "Download the model",
    resume: "Resume the download",
    askAdministrator: "An administrator can download it from this panel.",
    downloading: "Downloading the model",
    progress: (received: string, size: string) => `${received} of ${size}`,
    failed: "The model could not be downloaded",
    others: "You can also start the server with another provider:",
    mistral: "Mistral",
    compatible: "Any OpenAI-compatible server, such as Ollama",
  },
  {
    offerTitle: "Le chat a besoin d’un modèle",
    offer: "Un petit modèle peut tourner sur ce serveur. Votre texte n’en sort jamais.",
    download: "Télécharger le modèle",
    resume: "Reprendre le téléchargement",
    askAdministrator: "Un administrateur peut le télécharger depuis ce panneau.",
    downloading: "Téléchargement du modèle",
    progress: (received, size) => `${received} sur ${size}`,
    failed: "Le modèle n’a pas pu être téléchargé",
    others: "Vous pouvez aussi démarrer le serveur avec un autre fournisseur\u00a0:",
    mistral: "Mistral",
    compatible: "Tout serveur compatible OpenAI, comme Ollama",
  },
);
