/** The words of the interface. Each language is one script, and a visitor loads only their own. */

import { useStore } from "../state/store";
import { loadCauses } from "./causes";
import { type Language, language } from "./language";

/** Fetches every `strings/LANGUAGE.ts` of the application, as one object. */
type CatalogueLoader = (tag: Language) => Promise<object>;

const catalogues = new Map<Language, object>();
let loader: CatalogueLoader;
let lastChosen: Language;

/**
 * Loads a language's words, unless they are here already. It rejects if their script is out of
 * reach.
 */
export async function loadWords(tag: Language): Promise<void> {
  if (!catalogues.has(tag)) catalogues.set(tag, await loader(tag));
}

/** Loads the visitor's own words. Nothing that reads a word may run before this has resolved. */
export function startCatalogue(load: CatalogueLoader): Promise<void> {
  loader = load;
  return loadWords(language.get());
}

/** Switches the interface once the words have come, unless another was chosen meanwhile. */
export async function chooseLanguage(tag: Language): Promise<void> {
  lastChosen = tag;
  // What is already on the screen may hold a cause.
  await Promise.all([loadWords(tag), loadCauses(tag)]);
  if (lastChosen === tag) language.set(tag);
}

/**
 * Gives a folder its view of the catalogue: `words` for plain code, and `useWords` for components,
 * which it draws again when the language changes. `Words` names the strings that it may read.
 */
export function wordsOf<Words>() {
  return {
    words: () => catalogues.get(language.get()) as Words,
    useWords: () => catalogues.get(useStore(language)) as Words,
  };
}
