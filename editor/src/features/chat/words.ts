import { wordsOf } from "../../i18n/catalogue";
import type { ReviewWords } from "../review/words";
import type en from "./strings/en";

export type ChatWords = ReviewWords & typeof en;

export const { words, useWords } = wordsOf<ChatWords>();
