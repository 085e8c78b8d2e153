import { useQuery } from "@tanstack/react-query";
import { notifications } from "../../api/notifications";
import { queries, refresh } from "../../state/queries";

const KEY = ["notifications"];
const REFRESH_MS = 60_000;

/** Gives the person's notifications, and keeps them current. A failure leaves the last `data`. */
export function useInbox() {
  return useQuery(
    {
      queryKey: KEY,
      queryFn: async () => (await notifications.list()).notifications,
      refetchInterval: REFRESH_MS,
      refetchOnWindowFocus: true,
      // The list outlasts a change of page, so that the count does not blink.
      gcTime: REFRESH_MS,
    },
    queries,
  );
}

export const refreshInbox = () => refresh(KEY);
