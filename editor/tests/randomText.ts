/** Seeded texts and changes, for the tests of properties. */

import * as prng from "lib0/prng";

const WORDS = ["the", "the", "and", "budget", "Monday", "été", "会议", "12", ",", ".", "😀"];

/** The seeds that each property is tried with. */
export const SEEDS = Array.from({ length: 300 }, (_, index) => index + 1);

export class RandomText {
  private readonly random: prng.PRNG;

  constructor(seed: number) {
    this.random = prng.create(seed);
  }

  /** Gives from one to twelve words, among which some repeat. */
  words(): string[] {
    return Array.from({ length: prng.int32(this.random, 1, 12) }, () =>
      prng.oneOf(this.random, WORDS),
    );
  }

  /** Removes up to two words from one place, and puts `added` there. */
  changed(words: string[], added: string): string[] {
    const index = prng.int32(this.random, 0, words.length);
    return words.toSpliced(index, prng.int32(this.random, 0, 2), added);
  }
}
