import { hashKey, type QueryKey, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { useCallback, useRef } from "react";
import { queries, refresh } from "../state/queries";

export type Loaded<T> =
  { state: "loading" } | { state: "failed"; error: unknown } | { state: "ready"; value: T };

type Options<T> = Pick<UseQueryOptions<T>, "refetchInterval" | "refetchOnWindowFocus">;

/**
 * Gives what `load` gives, and a function that loads it again. It loads again when `key` changes,
 * so the key must hold all that `load` depends on. The last outcome stays until the next is there.
 */
export function useLoaded<T>(
  key: QueryKey,
  load: () => Promise<T>,
  options: Options<T> = {},
): [Loaded<T>, () => void] {
  const query = useQuery({ ...options, queryKey: key, queryFn: () => load() }, queries);
  const outcome = useRef<Loaded<T>>({ state: "loading" });
  if (query.isError) outcome.current = { state: "failed", error: query.error };
  if (query.isSuccess) outcome.current = { state: "ready", value: query.data };

  const hashedKey = hashKey(key);
  const reload = useCallback(() => void refresh(JSON.parse(hashedKey)), [hashedKey]);
  return [outcome.current, reload];
}
