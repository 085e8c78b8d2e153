import { useSyncExternalStore } from "react";

/** A value that lives outside React and that both components and plain code can follow. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  get = (): T => this.value;

  set(value: T): void {
    if (Object.is(value, this.value)) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** A choice that this browser remembers. */
export function preference<T extends string>(name: string, choices: readonly T[], fallback: T) {
  const key = `coscribe.${name}`;
  const stored = localStorage.getItem(key);
  const store = new Store(choices.find((choice) => choice === stored) ?? fallback);
  store.subscribe(() => localStorage.setItem(key, store.get()));
  return store;
}
