import type { Language } from "../../i18n/language";

const SCRIPTS = { en: () => import("./en"), fr: () => import("./fr") };

/** Fetches one language's strings, and joins them. No two folders use the same top-level key. */
export async function loadCatalogue(tag: Language): Promise<object> {
  const { default: tables } = await SCRIPTS[tag]();
  return Object.assign({}, ...tables);
}
