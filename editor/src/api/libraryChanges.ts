import { Store } from "../state/store";

/** Goes up when this tab has changed the list from somewhere else. */
export const libraryChanges = new Store(0);
export const libraryChanged = () => libraryChanges.set(libraryChanges.get() + 1);
