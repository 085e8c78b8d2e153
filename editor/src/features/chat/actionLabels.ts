/** What the ready-made requests are called. A label is also the message that the request sends. */

import { bilingual } from "../../i18n/bilingual";

export const ACTION_LABELS = {
  correct: bilingual("Correct", "Corriger"),
  shorten: bilingual("Shorten", "Raccourcir"),
  rephrase: bilingual("Rephrase", "Reformuler"),
  translate: bilingual("Translate", "Traduire"),
};

/** By the language that is translated into. */
export const TRANSLATION_LABELS = {
  en: bilingual("Translate into English", "Traduire en anglais"),
  fr: bilingual("Translate into French", "Traduire en français"),
};
