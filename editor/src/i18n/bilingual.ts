/** Words in English and in French. The French must have all that the English has, and no more. */
export const bilingual = <Words>(en: Words, fr: NoInfer<Words>) => ({ en, fr });
