import { preference, useStore } from "../state/store";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", fr: "Français" };

const browserLanguage = navigator.languages
  .map((tag) => LANGUAGES.find((known) => tag.toLowerCase().split("-")[0] === known))
  .find(Boolean);

/** The language of the interface. Only `chooseLanguage` may set it, since it loads the words. */
export const language = preference("language", LANGUAGES, browserLanguage ?? "en");

/** Gives the current half of some `bilingual` words, and follows the language. */
export const useBilingual = <Words>(both: Record<Language, Words>) => both[useStore(language)];

function declareLanguage(): void {
  document.documentElement.lang = language.get();
}
language.subscribe(declareLanguage);
declareLanguage();
