import type { ActivityLine } from "../../../api/access/activity";
import { bilingual } from "../../../i18n/bilingual";
import { de } from "../../../i18n/elision";

/** The parts of a line, each already in words. */
interface Parts {
  actor: string;
  item: string;
  /** A person, or else a group. */
  holder: string;
  /** The account of that person. */
  account: string;
  formerOwner: string;
  /** The item's bare title, for the lines that are always about one kind of item. */
  title: string;
  /** An invited address. */
  address: string;
  /** A group's former name, or its name at the sign-in service. */
  value: string | null;
}

/** An action, or a case of one that has a sentence of its own. */
export type Wording =
  ActivityLine["action"] | "made_owner" | "transferred_for_another" | "folder_deleted";

type Sentences = Record<Wording, (parts: Parts) => string>;

const inEnglish: Sentences = {
  shared: ({ actor, item, holder }) => `${actor} shared ${item} with ${holder}.`,
  unshared: ({ actor, item, holder }) => `${actor} stopped sharing ${item} with ${holder}.`,
  left: ({ actor, item }) => `${actor} left ${item}.`,
  invited: ({ actor, item, address }) => `${actor} invited ${address} to ${item}.`,
  uninvited: ({ actor, item, address }) =>
    `${actor} withdrew the invitation of ${address} to ${item}.`,
  joined: ({ actor, item }) => `${actor} accepted an invitation to ${item}.`,
  link_made: ({ actor, item }) => `${actor} made a link to ${item}.`,
  link_ended: ({ actor, item }) => `${actor} revoked a link to ${item}.`,
  transferred: ({ actor, item, holder }) => `${actor} handed ${item} over to ${holder}.`,
  moved_in: ({ actor, item }) => `${actor} moved ${item} into a project.`,
  moved_out: ({ actor, item }) => `${actor} took ${item} out of its project.`,
  exported: ({ actor, item }) => `${actor} exported ${item}.`,
  published: ({ actor, item }) => `${actor} published ${item}.`,
  unpublished: ({ actor, item }) => `${actor} stopped publishing ${item}.`,
  trashed: ({ actor, item }) => `${actor} put ${item} in the trash.`,
  restored: ({ actor, item }) => `${actor} took ${item} out of the trash.`,
  deleted: ({ actor, item }) => `${actor} deleted ${item} for good.`,
  group_made: ({ actor, item }) => `${actor} made ${item}.`,
  group_renamed: ({ actor, title, value }) =>
    `${actor} renamed the group “${value ?? "…"}” to “${title}”.`,
  claim_set: ({ actor, item, value }) =>
    value
      ? `${actor} tied ${item} to “${value}” of the sign-in service.`
      : `${actor} untied ${item} from the sign-in service.`,
  member_added: ({ actor, item, holder }) => `${actor} added ${holder} to ${item}.`,
  member_removed: ({ actor, item, holder }) => `${actor} removed ${holder} from ${item}.`,
  member_claimed: ({ item, holder }) => `The sign-in service added ${holder} to ${item}.`,
  member_unclaimed: ({ item, holder }) => `The sign-in service removed ${holder} from ${item}.`,
  made_owner: ({ actor, item, holder }) => `${actor} made ${holder} an owner of ${item}.`,
  transferred_for_another: ({ actor, item, formerOwner, holder }) =>
    `${actor} handed ${item} over from ${formerOwner} to ${holder}.`,
  folder_deleted: ({ actor, item }) => `${actor} deleted ${item}. What it held was kept.`,
  account_disabled: ({ actor, account }) => `${actor} disabled ${account}.`,
  account_enabled: ({ actor, account }) => `${actor} enabled ${account} again.`,
  account_deleted: ({ actor }) => `${actor} deleted a disabled account for good.`,
  own_account_deleted: () => "A person deleted their own account.",
  promoted: ({ actor, holder }) => `${actor} made ${holder} an administrator.`,
  demoted: ({ actor, holder }) => `${actor} removed ${holder} as an administrator.`,
};

const quoted = (text: string) => `«\u00a0${text}\u00a0»`;

const inFrench: Sentences = {
  shared: ({ actor, item, holder }) => `${actor} a partagé ${item} avec ${holder}.`,
  unshared: ({ actor, item, holder }) => `${actor} a cessé de partager ${item} avec ${holder}.`,
  left: ({ actor, item }) => `${actor} a quitté ${item}.`,
  invited: ({ actor, item, address }) => `${actor} a invité ${address} à rejoindre ${item}.`,
  uninvited: ({ actor, item, address }) =>
    `${actor} a retiré à ${address} son invitation à rejoindre ${item}.`,
  joined: ({ actor, item }) => `${actor} a accepté une invitation à rejoindre ${item}.`,
  link_made: ({ actor, item }) => `${actor} a créé un lien vers ${item}.`,
  link_ended: ({ actor, item }) => `${actor} a révoqué un lien vers ${item}.`,
  transferred: ({ actor, item, holder }) => `${actor} a transféré ${item} à ${holder}.`,
  moved_in: ({ actor, item }) => `${actor} a placé ${item} dans un projet.`,
  moved_out: ({ actor, item }) => `${actor} a sorti ${item} de son projet.`,
  exported: ({ actor, item }) => `${actor} a exporté ${item}.`,
  published: ({ actor, item }) => `${actor} a publié ${item}.`,
  unpublished: ({ actor, item }) => `${actor} a cessé de publier ${item}.`,
  trashed: ({ actor, item }) => `${actor} a mis ${item} à la corbeille.`,
  restored: ({ actor, item }) => `${actor} a sorti ${item} de la corbeille.`,
  deleted: ({ actor, item }) => `${actor} a supprimé définitivement ${item}.`,
  group_made: ({ actor, item }) => `${actor} a créé ${item}.`,
  group_renamed: ({ actor, title, value }) =>
    `${actor} a renommé le groupe ${quoted(value ?? "…")} en ${quoted(title)}.`,
  claim_set: ({ actor, item, value }) =>
    value
      ? `${actor} a rattaché ${item} à ${quoted(value)} du service de connexion.`
      : `${actor} a détaché ${item} du service de connexion.`,
  member_added: ({ actor, title, holder }) =>
    `${actor} a ajouté ${holder} au groupe ${quoted(title)}.`,
  member_removed: ({ actor, title, holder }) =>
    `${actor} a retiré ${holder} du groupe ${quoted(title)}.`,
  member_claimed: ({ title, holder }) =>
    `Le service de connexion a ajouté ${holder} au groupe ${quoted(title)}.`,
  member_unclaimed: ({ title, holder }) =>
    `Le service de connexion a retiré ${holder} du groupe ${quoted(title)}.`,
  made_owner: ({ actor, title, holder }) =>
    `${actor} a nommé ${holder} propriétaire ${title ? `du projet ${quoted(title)}` : "d’un projet"}.`,
  transferred_for_another: ({ actor, item, formerOwner, holder }) =>
    `${actor} a transféré à ${holder} ${item}, qui appartenait à ${formerOwner}.`,
  folder_deleted: ({ actor, item }) => `${actor} a supprimé ${item}. Son contenu a été conservé.`,
  account_disabled: ({ actor, account }) => `${actor} a désactivé ${account}.`,
  account_enabled: ({ actor, account }) => `${actor} a réactivé ${account}.`,
  account_deleted: ({ actor }) => `${actor} a supprimé définitivement un compte désactivé.`,
  own_account_deleted: () => "Une personne a supprimé son propre compte.",
  promoted: ({ actor, holder }) => `${actor} a donné le rôle d’administrateur à ${holder}.`,
  demoted: ({ actor, holder }) => `${actor} a retiré le rôle d’administrateur à ${holder}.`,
};

export const activityWords = bilingual(
  {
    title: "Activity",
    intro: "Who shared, handed over, exported, published or deleted what.",
    introOfServer:
      "Who shared, handed over, exported, published or deleted what on this server. Titles that you may not read are left out.",
    none: "Nothing has happened yet.",
    older: "Show older",
    someone: "Someone",
    whoIsSomeone: "“Someone” is a guest, a deleted account, or a command run on the server.",
    deletedAccount: "a deleted account",
    named: {
      document: (title: string) => `the document “${title}”`,
      project: (title: string) => `the project “${title}”`,
      file: (title: string) => `the file “${title}”`,
      folder: (title: string) => `the folder “${title}”`,
      account: (name: string) => `the account of ${name}`,
      group: (title: string) => `the group “${title}”`,
    },
    unnamed: {
      document: "a document",
      project: "a project",
      file: "a file",
      folder: "a folder",
      account: "an account that has since been deleted",
      group: "a group",
    },
    inProject: (name: string) => `Project “${name}”`,
    sentences: inEnglish,
  },
  {
    title: "Activité",
    intro: "Qui a partagé, transféré, exporté, publié ou supprimé quoi.",
    introOfServer:
      "Qui a partagé, transféré, exporté, publié ou supprimé quoi sur ce serveur. Les titres que vous ne pouvez pas lire sont omis.",
    none: "Il ne s’est encore rien passé.",
    older: "Voir plus ancien",
    someone: "Quelqu’un",
    whoIsSomeone: `${quoted("Quelqu’un")} est un invité, un compte supprimé ou une commande lancée sur le serveur.`,
    deletedAccount: "un compte supprimé",
    named: {
      document: (title) => `le document ${quoted(title)}`,
      project: (title) => `le projet ${quoted(title)}`,
      file: (title) => `le fichier ${quoted(title)}`,
      folder: (title) => `le dossier ${quoted(title)}`,
      account: (name) => `le compte ${de(name)}`,
      group: (title) => `le groupe ${quoted(title)}`,
    },
    unnamed: {
      document: "un document",
      project: "un projet",
      file: "un fichier",
      folder: "un dossier",
      account: "un compte supprimé depuis",
      group: "un groupe",
    },
    inProject: (name) => `Projet ${quoted(name)}`,
    sentences: inFrench,
  },
);
