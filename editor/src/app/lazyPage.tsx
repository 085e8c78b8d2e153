import { type ComponentType, useEffect } from "react";
import { Loading } from "../core/shell/PlainPage";
import { Store, useStore } from "../state/store";

/**
 * Loads a page on demand. React's `lazy` would hold it back until "Loading" had shown for 300 ms.
 */
export function lazyPage<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  const outcome = new Store<{ default: ComponentType<Props> } | { error: unknown } | null>(null);
  const start = () => {
    if (outcome.get()) return;
    load().then(
      (page) => outcome.set(page),
      (error: unknown) => outcome.set({ error }),
    );
  };
  return function Page(props: Props) {
    const loaded = useStore(outcome);
    useEffect(start, []);
    if (loaded && "error" in loaded) throw loaded.error;
    return loaded ? <loaded.default {...props} /> : <Loading />;
  };
}
