/** The strings that this folder may read: its own, and those of the folder that it builds on. */

import type { CoreWords } from "../../core/words";
import { wordsOf } from "../../i18n/catalogue";
import type en from "./strings/en";

export type PublishingWords = CoreWords & typeof en;

export const { words, useWords } = wordsOf<PublishingWords>();
