/** What templates, parameters and their values are called. One that is not known keeps its key. */

import { words } from "../i18n/language";

const named = (names: Record<string, string>, key: string) =>
  Object.hasOwn(names, key) ? (names[key] as string) : key;

export const templateName = (name: string) => named(words().look.templates, name);
export const parameterName = (key: string) => named(words().parameters, key);
export const choiceName = (choice: string) => named(words().choices, choice);
