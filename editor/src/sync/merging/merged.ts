/** The result of a merge, before it is written to the CRDT. */

import type { Shell, Token } from "./tokens";

export interface MergedLine {
  kind: Token["kind"];
  shell: Shell;
  content: Token[];
}

export interface Merged {
  lines: MergedLine[];
  /** What we typed in lines that they deleted, line by line. It is not among the `lines`. */
  unplaced: Token[][];
  /** They typed in a line that we deleted, and it stays for their words. */
  keptTheirs: boolean;
  /** Both sides replaced the same words, and both replacements stay. */
  keptBoth: boolean;
}
