import type en from "./en";

export default {
  publishing: {
    publish: "Publier",
    published: "Publié",
    isPublic: "Public",
    whyPublic:
      "Public\u00a0: tout le monde peut lire cette page, au fil de la frappe. La voir sur le site.",
    notChecked: "Impossible de vérifier si ce document est public",
  },
} satisfies typeof en;
