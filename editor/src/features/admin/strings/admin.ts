import { bilingual } from "../../../i18n/bilingual";

export const adminWords = bilingual(
  {
    tabs: {
      people: "People",
      groups: "Groups",
      activity: "Activity",
      model: "Model",
      usage: "Usage",
      errors: "Errors",
      health: "Health",
    },
    refusal: "This page is for administrators.",
  },
  {
    tabs: {
      people: "Personnes",
      groups: "Groupes",
      activity: "Activité",
      model: "Modèle",
      usage: "Consommation",
      errors: "Erreurs",
      health: "État",
    },
    refusal: "Cette page est réservée aux administrateurs.",
  },
);

export const logWords = bilingual(
  {
    intro: "The latest failures on this server. They hold no text of a document, and no secret.",
    find: "Find a request id or a word",
    levels: { error: "Failures of the server", warning: "Refusals and warnings" },
    none: "Nothing to report.",
    times: (count: number) => `${count} times`,
    request: (id: string) => `request ${id}`,
    trace: "Details for a bug report",
    /** Where what the person was told would mislead an administrator. */
    codes: {
      internal: "Coscribe ran into a fault of its own.",
      forbidden: "Someone asked for what they have no right to.",
      not_found: "Someone asked for what does not exist, or is not shared with them.",
      model_absent: "Someone used the chat, which has no model yet.",
      storage_failed: "The store could not be read or written.",
    },
  },
  {
    intro: "Les derniers échecs sur ce serveur. Ils ne contiennent ni texte de document ni secret.",
    find: "Chercher un numéro de requête ou un mot",
    levels: { error: "Pannes du serveur", warning: "Refus et avertissements" },
    none: "Rien à signaler.",
    times: (count) => `${count}\u00a0fois`,
    request: (id) => `requête\u00a0${id}`,
    trace: "Détails pour un rapport de bogue",
    codes: {
      internal: "Coscribe a rencontré une erreur interne.",
      forbidden: "Quelqu’un a demandé ce à quoi il n’a pas droit.",
      not_found: "Quelqu’un a demandé ce qui n’existe pas ou n’est pas partagé avec lui.",
      model_absent: "Quelqu’un a utilisé le chat, qui n’a pas encore de modèle.",
      storage_failed: "La base n’a pas pu être lue ou écrite.",
    },
  },
);

export const healthWords = bilingual(
  {
    overall: {
      ok: "The server is running well.",
      wrong: "The server is running, but a setting needs mending.",
      degraded: "The server is running, but something needs your attention.",
      down: "The server is down: it cannot use its store.",
    },
    states: { ok: "Fine", advice: "Advice", wrong: "To mend", degraded: "Failing", down: "Down" },
    subjects: {
      store: "Store",
      saving: "Saving",
      workers: "Queue",
      disk: "Disk",
      redis: "Redis",
      model: "Model",
      budget: "Budget",
      meaning: "Search by meaning",
      fonts: "Fonts and PDF",
      mail: "Mail",
      sign_on: "Signing in",
      proxy: "Address and proxy",
      settings: "Settings",
    },
    more: (version: string) =>
      `Coscribe ${version}. On the server, \`coscribe doctor\` also verifies the whole store, and tries the model and the proxy.`,
  },
  {
    overall: {
      ok: "Le serveur fonctionne bien.",
      wrong: "Le serveur fonctionne, mais un réglage est à corriger.",
      degraded: "Le serveur fonctionne, mais un point demande votre attention.",
      down: "Le serveur est en panne\u00a0: il ne peut pas utiliser sa base.",
    },
    states: {
      ok: "En ordre",
      advice: "Conseil",
      wrong: "À corriger",
      degraded: "En défaut",
      down: "En panne",
    },
    subjects: {
      store: "Base de données",
      saving: "Enregistrement",
      workers: "File d’attente",
      disk: "Disque",
      redis: "Redis",
      model: "Modèle",
      budget: "Budget",
      meaning: "Recherche par le sens",
      fonts: "Polices et PDF",
      mail: "E-mails",
      sign_on: "Connexion",
      proxy: "Adresse et proxy",
      settings: "Réglages",
    },
    more: (version) =>
      `Coscribe ${version}. Sur le serveur, \`coscribe doctor\` vérifie aussi toute la base, et essaie le modèle et le proxy.`,
  },
);
