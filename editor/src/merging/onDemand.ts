/** A reader never needs the merge, so its script is fetched once someone is about to write. */

type Merging = typeof import("./merging");

/** Null until `loadMerging` has resolved. */
export let merging: Merging | null = null;

export async function loadMerging(): Promise<void> {
  merging ??= await import("./merging");
}

export function loadedMerging(): Merging {
  if (!merging) throw new Error("The merge was needed before it was loaded.");
  return merging;
}
