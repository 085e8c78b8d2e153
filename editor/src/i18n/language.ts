import { preference, useStore } from "../state/store";
import * as areas from "./areas";

export const LANGUAGES = ["en", "fr"] as const;
type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", fr: "Français" };

export type Catalogue = { [Area in keyof typeof areas]: (typeof areas)[Area][Language] };

const catalogueIn = (tag: Language) =>
  Object.fromEntries(Object.entries(areas).map(([name, area]) => [name, area[tag]])) as Catalogue;

const CATALOGUES = { en: catalogueIn("en"), fr: catalogueIn("fr") };

const browserLanguage = navigator.languages
  .map((tag) => LANGUAGES.find((known) => tag.toLowerCase().split("-")[0] === known))
  .find(Boolean);

export const language = preference("language", LANGUAGES, browserLanguage ?? "en");

export const words = (): Catalogue => CATALOGUES[language.get()];
export const useWords = (): Catalogue => CATALOGUES[useStore(language)];

/** For an area that is not in the catalogue, because it loads with the code that shows it. */
export const useBilingual = <Words>(area: Record<Language, Words>) => area[useStore(language)];

function declareLanguage(): void {
  document.documentElement.lang = language.get();
}
language.subscribe(declareLanguage);
declareLanguage();
