export default {
  trash: {
    title: "Trash",
    deleted: (title: string) => `“${title}” is in the trash`,
    notDeleted: "The document was not deleted",
    notRestored: "The document was not restored",
  },
};
