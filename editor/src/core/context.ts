/** What features are handed: the open document, and later its editor too. */

import type { Editor } from "@tiptap/core";
import type { DocumentInfo } from "../api/types";
import type { Store } from "../state/store";
import type { Provider } from "../sync/provider";
import type { DocumentTemplate } from "../sync/template/documentTemplate";

/** A document that is being kept in step with the server. Its text may not have arrived yet. */
export interface OpenDocument {
  info: DocumentInfo;
  provider: Provider;
  template: DocumentTemplate;
}

/** An open document with its editor. Commands act on it, and the features' components show it. */
export interface EditorContext extends OpenDocument {
  editor: Editor;
  /** The name of the one popup that is open over the page. Each feature names its own. */
  overlay: Store<string | null>;
}

/**
 * Gives a feature a place for its own state. The returned function calls `create` the first time
 * that it sees an owner, such as an editor context, and gives the same value from then on.
 */
export function oncePer<Owner extends object, State>(
  create: (owner: Owner) => State,
): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (owner) => {
    if (!states.has(owner)) states.set(owner, create(owner));
    return states.get(owner) as State;
  };
}
