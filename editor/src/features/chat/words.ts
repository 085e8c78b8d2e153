/** The strings that this folder may read: its own, and those of the folder that it builds on. */

import { wordsOf } from "../../i18n/catalogue";
import type { ReviewWords } from "../review/words";
import type en from "./strings/en";

export type ChatWords = ReviewWords & typeof en;

export const { words, useWords } = wordsOf<ChatWords>();
