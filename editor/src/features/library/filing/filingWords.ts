import { bilingual } from "../../../i18n/bilingual";

/** Some documents: how many, and the name of the first. */
export interface Some {
  count: number;
  name: string;
}

const some = ({ count, name }: Some) => (count === 1 ? `“${name}”` : `${count} documents`);
const were = (which: Some) => `${some(which)} ${which.count === 1 ? "was" : "were"}`;

const des = ({ count, name }: Some) =>
  count === 1 ? `«\u00a0${name}\u00a0»` : `${count}\u00a0documents`;
const ontEte = (which: Some, done: string) =>
  `${des(which)} ${which.count === 1 ? `a été ${done}` : `ont été ${done}s`}`;
const nOntPasEte = (which: Some, done: string) =>
  `${des(which)} ${which.count === 1 ? `n’a pas été ${done}` : `n’ont pas été ${done}s`}`;

export const filingWords = bilingual(
  {
    select: (name: string) => `Select ${name}`,
    selectAll: "Select all",
    selectRest: "Select the rest too",
    selection: "Selection",
    selected: (count: number) => `${count} selected`,
    atMost: (most: number) => `At most ${most} documents can be selected at once`,
    clear: "Clear the selection",
    download: "Download",
    zipOf: "As one zip of",
    noneMovable: "Only its owner, or an editor of its project, can move a document.",
    noneTaggable: "Only those who can edit a document can tag it.",
    noneRemovable: "Only its owner, or in a project whoever created it, can delete a document.",
    working: "Working…",
    dragged: some,
    moveTitle: (which: Some) => `Move ${some(which)}`,
    confirmGiving: (which: Some, project: string) => ({
      title: `Give ${some(which)} to the project “${project}”?`,
      intro:
        "What is moved there belongs to the project: all its members get access, and only its owners can take it out again.",
      label: "Give",
    }),
    confirmTaking: (which: Some) => ({
      title: `Take ${some(which)} out, as your own?`,
      intro: "The members of a project lose the access that it gave them.",
      label: "Take out",
    }),
    moved: (which: Some, place: string) => `${were(which)} moved to “${place}”`,
    notMoved: (which: Some) => `${were(which)} not moved`,
    trashed: (which: Some) => `${were(which)} put in the trash`,
    notTrashed: (which: Some) => `${were(which)} not deleted`,
    notRestored: (which: Some) => `${were(which)} not restored`,
    tagsTitle: (which: Some) => `Tags of ${some(which)}`,
    tagsIntro: "Whoever can open a document sees its tags, except guests with a link.",
    newTag: "Find or add a tag",
    knownTags: "Tags in use",
    tagged: (which: Some) => `The tags of ${some(which)} were changed`,
    notTagged: (which: Some) => `The tags of ${some(which)} were not changed`,
    refusal: (names: string[], others: number, reason: string) =>
      `${names.map((name) => `“${name}”`).join(", ")}${others ? ` and ${others} more` : ""}: ${reason}`,
  },
  {
    select: (name) => `Sélectionner ${name}`,
    selectAll: "Tout sélectionner",
    selectRest: "Sélectionner aussi la suite",
    selection: "Sélection",
    selected: (count) => `${count}\u00a0sélectionné${count > 1 ? "s" : ""}`,
    atMost: (most) => `On peut sélectionner au plus ${most}\u00a0documents à la fois`,
    clear: "Annuler la sélection",
    download: "Télécharger",
    zipOf: "En un seul zip de",
    noneMovable:
      "Seuls son propriétaire et ceux qui peuvent modifier son projet déplacent un document.",
    noneTaggable: "Seuls ceux qui peuvent modifier un document peuvent l’étiqueter.",
    noneRemovable:
      "Seul son propriétaire, ou dans un projet son auteur, peut supprimer un document.",
    working: "En cours…",
    dragged: des,
    moveTitle: (which) => `Déplacer ${des(which)}`,
    confirmGiving: (which, project) => ({
      title: `Donner ${des(which)} au projet «\u00a0${project}\u00a0»\u00a0?`,
      intro:
        "Ce qui y est déplacé appartient au projet\u00a0: tous ses membres y ont accès, et seuls ses propriétaires peuvent l’en sortir.",
      label: "Donner",
    }),
    confirmTaking: (which) => ({
      title: `Reprendre ${des(which)} à votre nom\u00a0?`,
      intro: "Les membres d’un projet perdent l’accès qu’il leur donnait.",
      label: "Reprendre",
    }),
    moved: (which, place) => `${ontEte(which, "déplacé")} vers «\u00a0${place}\u00a0»`,
    notMoved: (which) => nOntPasEte(which, "déplacé"),
    trashed: (which) => `${ontEte(which, "placé")} dans la corbeille`,
    notTrashed: (which) => nOntPasEte(which, "supprimé"),
    notRestored: (which) => nOntPasEte(which, "restauré"),
    tagsTitle: (which) => `Étiquettes de ${des(which)}`,
    tagsIntro: "Qui peut ouvrir un document voit ses étiquettes, sauf les invités par lien.",
    newTag: "Chercher ou ajouter une étiquette",
    knownTags: "Étiquettes utilisées",
    tagged: (which) => `Les étiquettes de ${des(which)} ont été modifiées`,
    notTagged: (which) => `Les étiquettes de ${des(which)} n’ont pas été modifiées`,
    refusal: (names, others, reason) =>
      `${names.map((name) => `«\u00a0${name}\u00a0»`).join(", ")}${others ? ` et ${others}\u00a0de plus` : ""}\u00a0: ${reason}`,
  },
);
