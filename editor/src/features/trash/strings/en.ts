export default {
  trash: {
    title: "Trash",
    deleted: (title: string) => `“${title}” is in the trash`,
    deletedPage: (title: string) => `“${title}” is in the trash, and off the public site`,
    notDeleted: "The document was not deleted",
    notRestored: "The document was not restored",
  },
};
