/** The strings that this folder may read: its own, and those of the folder that it builds on. */

import { wordsOf } from "../i18n/catalogue";
import type { GeneralWords } from "../i18n/words";
import type en from "./strings/en";

export type SyncWords = GeneralWords & typeof en;

export const { words, useWords } = wordsOf<SyncWords>();
