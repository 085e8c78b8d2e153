/** A "y" is a vowel before a consonant. Spelling does not tell a mute "h", so none is elided. */
const STARTS_WITH_VOWEL = /^(?:[aeiouœæ]|y[^aeiou])/i;

/** Puts the French "de" before a name: "de Paul", but "d’Alice". */
export const de = (name: string) =>
  STARTS_WITH_VOWEL.test(name.normalize("NFD")) ? `d’${name}` : `de ${name}`;
