import { bilingual } from "../../../i18n/bilingual";

export const providerWords = bilingual(
  {
    title: "The chat’s model",
    staysHere: "With this model, no text leaves the server.",
    sentTo: (host: string) =>
      `At each question, ${host} is sent the open document, passages of other documents, attachments and the person’s memory.`,
    unreadable: "The stored key can no longer be read, so the chat is stopped. Enter it again.",
    fromEnvironment:
      "The server’s environment names this model. To choose here, unset COSCRIBE_MODEL_URL, COSCRIBE_MODEL and MISTRAL_API_KEY, and restart.",
    provider: "Provider",
    kinds: {
      embedded: "Embedded, on this server",
      mistral: "Mistral",
      ollama: "Ollama",
      openai: "OpenAI",
      anthropic: "Anthropic",
      compatible: "Another OpenAI-compatible server",
    },
    address: "Address",
    addressHint: "As the server reaches it. It ends in /v1.",
    name: "Model name",
    nameHint: "As the provider writes it.",
    nameOptional: "If empty, mistral-medium-latest.",
    key: "Key",
    optionalKey: "Key, if it needs one",
    keyHints: {
      none: "It is stored encrypted, never shown again, and dropped when the address changes.",
      kept: "A key is stored: leave this empty to keep it. It is dropped when the address changes.",
      dropped: "The address has changed, so saving drops the stored key.",
    },
    removeKey: "Remove the stored key",
    context: "Context, in tokens",
    contextHint: "How much the model reads at once. Reading a project needs 8,000.",
    ollamaContext:
      "Start Ollama with the same in OLLAMA_CONTEXT_LENGTH, or it may give only 4,096. Reading a project needs 8,000.",
    tools: "Can call tools",
    vision: "Can see images",
    automatic: "Default",
    yes: "Yes",
    no: "No",
    test: "Test",
    cancelTest: "Cancel the test",
    testing: "Asking the model. A local one may take a minute.",
    saved: "Saved. The chat uses it from now on.",
    works: (seconds: string) =>
      `It works: the model called a tool and used its result, in ${seconds}\u00a0s.`,
    ignoresResult:
      "The model called a tool, but did not use its result. It may fail at requests that take several steps.",
    noTools:
      "The model answers, but called no tool. Choose another, or say that it cannot call tools: it then rewrites selections.",
  },
  {
    title: "Le modèle du chat",
    staysHere: "Avec ce modèle, aucun texte ne sort du serveur.",
    sentTo: (host) =>
      `À chaque question, ${host} reçoit le document ouvert, des passages d’autres documents, les pièces jointes et la mémoire de la personne.`,
    unreadable: "La clé enregistrée est devenue illisible, et le chat est arrêté. Ressaisissez-la.",
    fromEnvironment:
      "L’environnement du serveur impose ce modèle. Pour choisir ici, retirez COSCRIBE_MODEL_URL, COSCRIBE_MODEL et MISTRAL_API_KEY, puis redémarrez.",
    provider: "Fournisseur",
    kinds: {
      embedded: "Intégré, sur ce serveur",
      mistral: "Mistral",
      ollama: "Ollama",
      openai: "OpenAI",
      anthropic: "Anthropic",
      compatible: "Autre serveur compatible OpenAI",
    },
    address: "Adresse",
    addressHint: "Vue du serveur. Elle finit par /v1.",
    name: "Nom du modèle",
    nameHint: "Tel que l’écrit le fournisseur.",
    nameOptional: "Par défaut, mistral-medium-latest.",
    key: "Clé",
    optionalKey: "Clé, s’il en faut une",
    keyHints: {
      none: "Elle est chiffrée, n’est plus jamais affichée, et s’efface si l’adresse change.",
      kept: "Une clé est enregistrée\u00a0: laissez vide pour la garder. Elle s’efface si l’adresse change.",
      dropped: "L’adresse a changé\u00a0: enregistrer effacera l’ancienne clé.",
    },
    removeKey: "Effacer la clé enregistrée",
    context: "Contexte, en jetons",
    contextHint: "Ce que le modèle lit en une fois. Il en faut 8\u202f000 pour lire un projet.",
    ollamaContext:
      "Démarrez Ollama avec le même dans OLLAMA_CONTEXT_LENGTH, sinon il peut n’en donner que 4\u202f096. Il en faut 8\u202f000 pour lire un projet.",
    tools: "Sait appeler des outils",
    vision: "Voit les images",
    automatic: "Par défaut",
    yes: "Oui",
    no: "Non",
    test: "Tester",
    cancelTest: "Annuler le test",
    testing: "Le modèle est interrogé. En local, cela peut prendre une minute.",
    saved: "Enregistré. Le chat l’utilise désormais.",
    works: (seconds) =>
      `Tout fonctionne\u00a0: le modèle a appelé un outil et utilisé son résultat, en ${seconds}\u00a0s.`,
    ignoresResult:
      "Le modèle a appelé un outil, mais n’a pas utilisé son résultat. Les demandes en plusieurs étapes risquent d’échouer.",
    noTools:
      "Le modèle répond, mais n’a pas appelé d’outil. Choisissez-en un autre, ou indiquez qu’il ne sait pas en appeler\u00a0: il réécrira alors les sélections.",
  },
);
