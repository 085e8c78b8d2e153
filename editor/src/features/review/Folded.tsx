/** The parts of an excerpt that start folded. One click shows all that they hold. */

import { type ReactNode, useState } from "react";
import type { ExcerptWords } from "./strings/excerpt";

const LONGEST_UNFOLDED = 200;

interface Props {
  /** Draws the place of the button. */
  folded: (button: ReactNode) => ReactNode;
  label: string;
  /** It is called only once the button has been clicked. */
  whole: () => ReactNode;
}

export function Folded({ folded, label, whole }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  if (isOpen) return whole();
  return folded(
    <button type="button" className="unfold" onClick={() => setIsOpen(true)}>
      {label}
    </button>,
  );
}

export function Address({ text, words }: { text: string; words: ExcerptWords }) {
  if (text.length <= LONGEST_UNFOLDED) return text;
  const start = (button: ReactNode) => (
    <>
      {text.slice(0, LONGEST_UNFOLDED)}… {button}
    </>
  );
  return <Folded folded={start} label={words.wholeAddress} whole={() => text} />;
}
