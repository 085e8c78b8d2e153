import type { Editor } from "@tiptap/core";
import { useSettledState } from "../document/useSettledState";
import { formatNumber } from "../i18n/formats";
import { useWords } from "../i18n/language";
import { count } from "./counting";

export function WordCount({ editor }: { editor: Editor }) {
  const names = useWords().outline;
  const { doc, selection } = useSettledState(editor);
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
