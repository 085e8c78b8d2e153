/** The strings that every folder may read. */

import { wordsOf } from "./catalogue";
import type en from "./strings/en";

export type GeneralWords = typeof en;

export const { words, useWords } = wordsOf<GeneralWords>();
