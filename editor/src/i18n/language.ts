import { preference, useStore } from "../shell/store";
import { type Catalogue, en } from "./en";
import { fr } from "./fr";

export const LANGUAGES = ["en", "fr"] as const;
type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", fr: "Français" };
const CATALOGUES: Record<Language, Catalogue> = { en, fr };

const browserLanguage = navigator.languages
  .map((tag) => LANGUAGES.find((known) => tag.toLowerCase().split("-")[0] === known))
  .find(Boolean);

export const language = preference("language", LANGUAGES, browserLanguage ?? "en");

export const words = (): Catalogue => CATALOGUES[language.get()];
export const useWords = (): Catalogue => CATALOGUES[useStore(language)];

function declareLanguage(): void {
  document.documentElement.lang = language.get();
}
language.subscribe(declareLanguage);
declareLanguage();
