/** What templates, parameters and their values are called. One that is not known keeps its key. */

import { choices, parameters } from "../../i18n/areas/parameters";
import { language, words } from "../../i18n/language";

const named = (names: Record<string, string>, key: string) =>
  Object.hasOwn(names, key) ? (names[key] as string) : key;

export const templateName = (name: string) => named(words().look.templates, name);
export const parameterName = (key: string) => named(parameters[language.get()], key);
export const choiceName = (choice: string) => named(choices[language.get()], choice);
