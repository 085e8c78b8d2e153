/**
 * Holds some words in both languages. The compiler checks that the French has all that the English
 * has, and no more. Both are loaded together, so this is for parts that load on demand, and for the
 * few words that are needed in both languages at once. The rest go in a `strings/en.ts` and `fr.ts`.
 */
export const bilingual = <Words>(en: Words, fr: NoInfer<Words>) => ({ en, fr });
