import type { Editor } from "@tiptap/core";
import { useEffect, useState } from "react";
import { useSettledState } from "../../core/editing/useSettledState";
import { formatNumber } from "../../i18n/formats";
import { count } from "./counting";
import { useWords } from "./words";

const FIRST_COUNT_MS = 500;

export function WordCount({ editor }: { editor: Editor }) {
  const names = useWords().outline;
  const { doc, selection } = useSettledState(editor);
  // The first count reads the whole text, which the opening of the page does not wait for.
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), FIRST_COUNT_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isDue) return <p className="word-count">&nbsp;</p>;
  const selected = count(doc, selection);
  const isPart = selected.characters > 0;
  const { words, characters } = isPart ? selected : count(doc);
  return (
    <p className="word-count">
      {isPart && `${names.selected} `}
      {`${formatNumber(words)}\u00a0${names.words(words)} · ${formatNumber(characters)}\u00a0${names.characters(characters)}`}
    </p>
  );
}
