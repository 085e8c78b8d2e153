import type en from "./en";

export default {
  chat: {
    title: "Chat",
    hide: "Masquer le chat",
    box: "Message",
    placeholder: "Une question, une modification…",
    placeholderWithQuote: "Que faire de ce passage\u00a0?",
    send: "Envoyer",
    stop: "Arrêter",
    emptyTitle: "Écrire avec le chat",
    emptyText: (undo) =>
      `Posez une question sur le document, ou dites quoi changer. Sélectionnez un passage pour ne travailler que lui. ${undo} annule une modification.`,
    titleForReaders: "Lire avec le chat",
    emptyForReaders: "Posez une question sur le document, ou sur un passage sélectionné.",
    placeholderForReaders: "Une question…",
    removeQuote: "Retirer la citation",
    selectedItem: "Élément sélectionné",
    mode: "Les modifications du chat",
    modes: { apply: "Appliquer aussitôt", review: "Relire d’abord" },
    onlyProposes: "Vous relisez d’abord",
    modeNotSaved: "Votre choix n’a pas été enregistré",
    reword: "Modifier votre demande",
    newWording: "Nouvelle demande",
    laterTurnsGo: "La suite sera retirée.",
    askAgain: "Redemander",
    insert: "Insérer sous le curseur",
    keep: "Garder comme document",
    instructions: "Consignes durables",
    forget: "Retirer cette consigne",
    notices: {
      budget_low: (percent) =>
        percent < 100
          ? `${percent}\u00a0% du budget mensuel du chat sont dépensés.`
          : "Le budget mensuel du chat est épuisé. Un administrateur peut l’augmenter.",
      kept_private: (count) =>
        count === 1
          ? "Le nouveau document n’est partagé avec personne\u00a0: il peut être inachevé, ou reprendre un texte auquel certains lecteurs du projet n’ont pas accès. Relisez-le, puis déplacez-le dans le projet."
          : `${count} nouveaux documents ne sont partagés avec personne\u00a0: ils peuvent être inachevés, ou reprendre un texte auquel certains lecteurs du projet n’ont pas accès. Relisez-les, puis déplacez-les dans le projet.`,
      changes_refused: () =>
        "Quoi qu’en dise le modèle, certains de ses changements ont été refusés\u00a0: les autres attendent votre accord.",
      limit_reached: () => "Le modèle a atteint la limite d’une demande avant d’avoir fini.",
      occurrences: (count) =>
        count === 0 ? "Aucune occurrence n’a été trouvée." : `Trouvé ${count}\u00a0fois.`,
      documents_left: (count) =>
        `${count} autres documents n’ont pas été examinés. Acceptez ces changements, puis relancez le remplacement.`,
      no_change: () => "Le modèle n’a rien trouvé à changer.",
      sections_kept: (count) =>
        `${count === 1 ? "Une section est restée telle quelle" : `${count} sections sont restées telles quelles`}\u00a0: le texte du modèle était inutilisable.`,
      changes_dropped: (count) =>
        `${count === 1 ? "Un changement a été écarté" : `${count} changements ont été écartés`}\u00a0: quelqu’un a modifié les mêmes mots.`,
    },
  },
  attachments: {
    label: "Pièces jointes",
    add: "Joindre un fichier",
    drop: "Déposez pour joindre",
    reading: "Lecture…",
    length: (count) => `${count} caractères`,
    remove: (name) => `Retirer ${name}`,
    unfold: "Remettre en texte",
    pasted: "Texte collé",
    alone: "Voir ce qui est joint.",
    tooMany: (most) => `Un message accepte ${most} pièces jointes au plus`,
    importInstead: "Importez les fichiers dans un projet, et posez-y votre question.",
    removeFailed: "Retirez ce qui n’a pas pu être lu, puis envoyez.",
    more: "Voir la suite",
  },
  sources: {
    label: "Sources",
    named: (number, title) => `Source ${number}\u00a0: ${title}`,
    read: ({ passages, documents, of }) =>
      passages === 0
        ? `Rien n’a été lu dans ${of === 1 ? "l’autre document" : `les ${of} autres documents`}.`
        : `${passages} ${passages === 1 ? "passage lu" : "passages lus"}, dans ${documents} ${documents === 1 ? "document" : "documents"} sur ${of}.`,
    unnamed: "source",
  },
  proposedMemory: {
    proposed: "Faut-il le retenir\u00a0?",
    kept: "Retenu",
    dismissed: "Non retenu",
    keep: "Retenir",
    dismiss: "Écarter",
  },
} satisfies typeof en;
