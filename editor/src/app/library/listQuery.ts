import type { ListQuery } from "../../api/api";
import type { Place } from "../../api/types";
import { useFilters } from "../../features/library/filters/chosenFilters";
import { direction, order } from "../../features/library/order";
import { TOP } from "../../features/library/useDocuments";
import { useStore } from "../../state/store";

/** Gives what to ask the server for. Filters look through the folders of the open place too. */
export function useListQuery({ project_id, folder_id }: Place, isRecent = false): ListQuery {
  const { filters, isFiltered } = useFilters();
  const chosen = { order: useStore(order), reverse: useStore(direction) === "reverse" };
  return {
    ...filters,
    ...(project_id && { project_id, folder_id: folder_id ?? TOP, deep: isFiltered }),
    ...(isRecent ? { order: "opened" } : { ...chosen, pinned_first: true }),
  };
}
