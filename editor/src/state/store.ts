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

export function useStore<T>(store: Pick<Store<T>, "get" | "subscribe">): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Gives some text that this browser remembers, if its settings allow it. */
export function remembered(
  name: string,
  storage: "localStorage" | "sessionStorage" = "localStorage",
) {
  const key = `coscribe.${name}`;
  function attempt<T>(use: () => T): T | null {
    try {
      return use();
    } catch (error) {
      console.warn(`This browser does not remember the ${name}.`, error);
      return null;
    }
  }
  return {
    get: () => attempt(() => window[storage].getItem(key)),
    set: (text: string | null) =>
      attempt(() =>
        text === null ? window[storage].removeItem(key) : window[storage].setItem(key, text),
      ),
  };
}

export function rememberedNames(): string[] {
  try {
    return Object.keys(localStorage).map((key) => key.replace(/^coscribe\./, ""));
  } catch (error) {
    console.warn("This browser remembers nothing.", error);
    return [];
  }
}

/** Gives a choice that this browser remembers. */
export function preference<T extends string>(name: string, choices: readonly T[], fallback: T) {
  const memory = remembered(name);
  const stored = memory.get();
  const store = new Store(choices.find((choice) => choice === stored) ?? fallback);
  store.subscribe(() => memory.set(store.get()));
  return store;
}
