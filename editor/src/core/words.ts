/** The strings that this folder may read: its own, and those of the folder that it builds on. */

import { wordsOf } from "../i18n/catalogue";
import type { SyncWords } from "../sync/words";
import type en from "./strings/en";

export type CoreWords = SyncWords & typeof en;

export const { words, useWords } = wordsOf<CoreWords>();
