export default {
  publishing: {
    publish: "Publish",
    published: "Published",
    isPublic: "Public",
    whyPublic: "Public: anyone can read this page, as it is typed. See it on the site.",
    notChecked: "Whether this document is public could not be checked",
  },
};
