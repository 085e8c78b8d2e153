import { useMemo } from "react";
import { preference, useStore } from "../../state/store";

export const ORDERS = ["changed", "created", "title"] as const;
export type Order = (typeof ORDERS)[number];
export const order = preference("order", ORDERS, "changed");
/** Forward is from A to Z, or from the latest. */
export const direction = preference("direction", ["forward", "reverse"], "forward");

export function chooseOrder(chosen: Order): void {
  order.set(chosen);
  direction.set("forward");
}

export const reverseOrder = () =>
  direction.set(direction.get() === "forward" ? "reverse" : "forward");

/** "Minutes 2" comes before "Minutes 10". */
export const alphabetically = new Intl.Collator(undefined, { numeric: true }).compare;

interface Listed {
  title: string;
  pinned: boolean;
  created_at: string;
  updated_at: string;
}

/**
 * Sorts items in the chosen order, the pinned first, and gives the date that goes with that order.
 */
export function useOrdered<T extends Listed>(items: T[]) {
  const chosen = useStore(order);
  const sign = useStore(direction) === "forward" ? 1 : -1;
  return useMemo(() => {
    const momentOf = (item: T) => (chosen === "created" ? item.created_at : item.updated_at);
    const compare = (one: T, other: T) =>
      chosen === "title"
        ? Number(!one.title) - Number(!other.title) || alphabetically(one.title, other.title)
        : Date.parse(momentOf(other)) - Date.parse(momentOf(one));
    const ordered = items.toSorted(
      (one, other) => Number(other.pinned) - Number(one.pinned) || sign * compare(one, other),
    );
    return [ordered, momentOf] as const;
  }, [items, chosen, sign]);
}
