import { libraryChanged } from "../../api/libraryChanges";
import { notifyError } from "../../ui/notices";

/** Shows the change in the lists, or else says `failure` and why. */
export const changing = (failure: string, change: Promise<unknown>) =>
  change.then(libraryChanged, (error: unknown) => notifyError(failure, error));
