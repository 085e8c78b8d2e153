/** What templates, parameters and their values are called. One that is not known keeps its key. */

import { language } from "../../i18n/language";
import { choices, parameters } from "./strings/parameters";
import { words } from "./words";

const named = (names: Record<string, string>, key: string) =>
  Object.hasOwn(names, key) ? (names[key] as string) : key;

export const templateName = (name: string) => named(words().template.templates, name);
export const parameterName = (key: string) => named(parameters[language.get()], key);
export const choiceName = (choice: string) => named(choices[language.get()], choice);
