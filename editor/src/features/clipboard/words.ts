/** The strings that this folder may read: its own, and those of the folder that it builds on. */

import { wordsOf } from "../../i18n/catalogue";
import type { ImagesWords } from "../images/words";
import type en from "./strings/en";

export type ClipboardWords = ImagesWords & typeof en;

export const { words, useWords } = wordsOf<ClipboardWords>();
