import "./ownership.css";
import { FileText, FolderClosed, Paperclip } from "lucide-react";
import type { OwnedItem } from "../../api/access/ownership";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { ownershipWords } from "./strings/ownership";

const MOST_NAMED = 8;
const ICONS = { project: FolderClosed, document: FileText, file: Paperclip };

/**
 * Names the first of the things that need a new owner, and counts the others.
 *
 * Every file is named, since its owner never chose to share it: a document merely links to it.
 */
export function OwnedList({ items }: { items: OwnedItem[] }) {
  const words = useBilingual(ownershipWords);
  const { untitled } = useWords();
  const named = items.filter(({ kind }, index) => index < MOST_NAMED || kind === "file");
  return (
    <ul className="owned-list" aria-label={words.listed}>
      {named.map(({ kind, id, title }) => {
        const Icon = ICONS[kind];
        return (
          <li key={id}>
            <Icon role="img" aria-label={words.kinds[kind]} />
            <span>{title || untitled}</span>
          </li>
        );
      })}
      {items.length > named.length && (
        <li className="quiet">{words.andMore(items.length - named.length)}</li>
      )}
    </ul>
  );
}
