/** A change of look is told in words above the page, and not as the YAML of the properties. */

import type { Comparison, Difference } from "../../api/versions";

/** The properties come first in a document, so theirs is the first difference. */
export const differenceOfLook = ({ changes: [first] }: Comparison): Difference | undefined =>
  first?.look && first.differences[0];

export function differencesInText(comparison: Comparison): Difference[] {
  const ofLook = differenceOfLook(comparison);
  const all = comparison.changes.flatMap((change) => change.differences);
  return all.filter((difference) => difference !== ofLook);
}
