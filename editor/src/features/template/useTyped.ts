import { useState } from "react";
import { mergeText } from "../../ui/text/mergeText";

/**
 * What a box shows of a value that the server tidies: the text as it was typed, for as long as it
 * `means` that value. So a reply never takes away the space just typed, and an undo still shows.
 * With `isMerged`, a colleague's change does not take that space away either.
 */
export function useTyped(value: string, means: (text: string) => string, isMerged = false) {
  const [typed, setTyped] = useState<string | null>(null);
  const [known, setKnown] = useState(value);
  if (known !== value) {
    setKnown(value);
    if (typed !== null && means(typed) !== means(value)) {
      const spaced = isMerged && value ? mergeText(known, typed, value) : null;
      setTyped(spaced !== null && means(spaced) === means(value) ? spaced : null);
    }
  }
  return [typed ?? value, setTyped] as const;
}
