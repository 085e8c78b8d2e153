import { bilingual } from "../../i18n/bilingual";

export const consentWords = bilingual(
  {
    title: "Connect an assistant",
    intro:
      "A program asks to work on your documents in your name. All that it reads goes to it and to its provider.",
    callsItself: "It calls itself",
    unnamed: "(no name)",
    returnsTo: "Access goes to",
    onOwnDevice: (address: string) => `A program on this device (${address})`,
    account: "Your account",
    warning:
      "Any program can take any name. Allow it only if you have just asked for this, from a program that you trust.",
    allow: "Allow",
    refuse: "Refuse",
    allowed: {
      title: "The assistant is allowed",
      intro: "You can go back to it. To end its access, open “Sessions and tokens”.",
    },
    refused: { title: "The assistant is refused", intro: "It has been given no access." },
    failed: "The assistant cannot connect",
  },
  {
    title: "Connecter un assistant",
    intro:
      "Un programme demande à travailler sur vos documents en votre nom. Tout ce qu’il lit lui est transmis, ainsi qu’à son fournisseur.",
    callsItself: "Il se présente comme",
    unnamed: "(sans nom)",
    returnsTo: "L’accès sera remis à",
    onOwnDevice: (address) => `Un programme de cet appareil (${address})`,
    account: "Votre compte",
    warning:
      "Un programme peut prendre n’importe quel nom. Ne l’autorisez que si vous venez de le demander, depuis un programme de confiance.",
    allow: "Autoriser",
    refuse: "Refuser",
    allowed: {
      title: "L’assistant est autorisé",
      intro:
        "Vous pouvez y retourner. Pour lui retirer l’accès, ouvrez «\u00a0Sessions et jetons\u00a0».",
    },
    refused: { title: "L’assistant est refusé", intro: "Il n’a reçu aucun accès." },
    failed: "L’assistant ne peut pas se connecter",
  },
);
