import { useState } from "react";

/**
 * What a box shows of a value that the server tidies: the text as it was typed, for as long as it
 * `means` that value. So a reply never takes away the space just typed, and an undo still shows.
 */
export function useTyped(value: string, means: (text: string) => string) {
  const [typed, setTyped] = useState<string | null>(null);
  const [known, setKnown] = useState(value);
  if (known !== value) {
    setKnown(value);
    if (typed !== null && means(typed) !== means(value)) setTyped(null);
  }
  return [typed ?? value, setTyped] as const;
}
