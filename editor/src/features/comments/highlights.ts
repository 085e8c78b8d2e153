/** Passages are coloured by a style sheet on their marks, which costs nothing while typing. */

import type { CommentThread } from "../../api/reviewing";
import type { Store } from "../../state/store";

export const passageSelector = (thread: string) =>
  `[data-type=anchor][data-attrs="${CSS.escape(JSON.stringify({ id: thread }))}"]`;

/** Highlights the threads' passages, until the returned function is called. */
export function highlights(
  threads: Store<CommentThread[] | null>,
  active: Store<string | null>,
): () => void {
  const endings = [
    colouring(threads, "commented", (all) => all?.flatMap((it) => (it.resolved ? [] : it.id))),
    colouring(active, "commented-active", (id) => (id ? [id] : [])),
  ];
  return () => {
    for (const end of endings) end();
  };
}

function colouring<T>(store: Store<T>, colour: string, ids: (value: T) => string[] | undefined) {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  let written = "";
  const end = store.subscribe(() => {
    const passages = ids(store.get())?.map(passageSelector).join() ?? "";
    if (passages === written) return;
    written = passages;
    sheet.replaceSync(`@media screen { .prose :is(${passages}) { background: var(--${colour}) } }`);
  });
  return () => {
    end();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(
      (adoptedStyleSheet) => adoptedStyleSheet !== sheet,
    );
  };
}
