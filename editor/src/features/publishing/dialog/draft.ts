/** What an owner has chosen for a site in the dialog, which may not be saved yet. */

import type { Site } from "../../../api/publishing";

export type Draft = Pick<Site, "address" | "title" | "language" | "indexable" | "home_id"> & {
  /** The ids of documents, in the site's order. */
  pages: string[];
};

export function draftOf({ address, title, language, indexable, home_id, pages }: Site): Draft {
  return { address, title, language, indexable, home_id, pages: pages.map(({ id }) => id) };
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export const differs = (one: Draft, other: Draft) =>
  (Object.keys(one) as (keyof Draft)[]).some((key) => !isSame(one[key], other[key]));

/** Gives the draft with these pages. It loses its home page if that is not among them. */
export function withPages(draft: Draft, pages: string[]): Draft {
  const home_id = draft.home_id && pages.includes(draft.home_id) ? draft.home_id : null;
  return { ...draft, pages: [...new Set(pages)], home_id };
}

/** Gives the pages with one of them at that index, or at the nearest end. */
export function moved(pages: string[], id: string, index: number): string[] {
  return pages.filter((other) => other !== id).toSpliced(Math.max(index, 0), 0, id);
}

/**
 * Gives `theirs` with the changes that lead from `base` to `mine`. A page that either side has
 * removed stays out, so nobody publishes again what someone else has just withdrawn.
 */
export function rebased(base: Draft, mine: Draft, theirs: Draft): Draft {
  const choose = <Key extends keyof Draft>(key: Key) =>
    isSame(mine[key], base[key]) ? theirs[key] : mine[key];
  const isKept = (id: string) =>
    !base.pages.includes(id) || (mine.pages.includes(id) && theirs.pages.includes(id));
  const settings = {
    ...theirs,
    address: choose("address"),
    title: choose("title"),
    language: choose("language"),
    indexable: choose("indexable"),
    home_id: choose("home_id"),
  };
  return withPages(settings, [...choose("pages"), ...theirs.pages].filter(isKept));
}
