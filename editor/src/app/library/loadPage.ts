/** Fetches the script of the list of documents. */
export const loadDocumentsPage = () => import("./DocumentsPage");
