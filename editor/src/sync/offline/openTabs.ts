/**
 * Which tabs are still open, so that what a closed one left unsaved is taken over, and only that.
 */

const here = new Set<string>();

/** Browsers give locks to secure pages alone. Without them, a page knows only of itself. */
const locks = navigator.locks as LockManager | undefined;

/** Resolves to the function that says that the tab is closed. */
export function declareOpen(tab: string): Promise<() => void> {
  here.add(tab);
  return new Promise((declared) => {
    const untilClosed = () =>
      new Promise<void>((release) =>
        declared(() => {
          here.delete(tab);
          release();
        }),
      );
    void (locks?.request(tab, untilClosed).catch(untilClosed) ?? untilClosed());
  });
}

export async function openTabs(): Promise<Set<string | undefined>> {
  const held = (await locks?.query().catch(() => null))?.held ?? [];
  return new Set([...here, ...held.map(({ name }) => name)]);
}
