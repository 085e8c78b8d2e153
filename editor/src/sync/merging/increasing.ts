/**
 * Gives the indexes of a longest run of values that only go up. Negative values are never part of
 * it.
 */
export function longestIncreasing(values: readonly number[]): Set<number> {
  const previous: number[] = [];
  /** For each length, the index at which the best run of that length ends. */
  const ends: number[] = [];
  values.forEach((value, index) => {
    if (value < 0) return;
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((values[ends[middle] as number] as number) < value) low = middle + 1;
      else high = middle;
    }
    previous[index] = ends[low - 1] ?? -1;
    ends[low] = index;
  });
  const run = new Set<number>();
  for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index] as number) run.add(index);
  return run;
}
