import { refresh } from "../state/queries";

/** The key of whatever lists documents, projects or conversations starts with this. */
export const LIBRARY = "library";

/** Loads those lists again, since this tab has changed what they hold. */
export const libraryChanged = () => void refresh([LIBRARY]);
