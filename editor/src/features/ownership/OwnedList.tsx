import "./ownership.css";
import { FileText, FolderClosed, Paperclip } from "lucide-react";
import type { OwnedItem } from "../../api/access/ownership";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { ownershipWords } from "./strings/ownership";

const MOST_NAMED = 8;
const ICONS = { project: FolderClosed, document: FileText, file: Paperclip };

/** Names the first of the things that need a new owner, and counts the others. */
export function OwnedList({ items }: { items: OwnedItem[] }) {
  const words = useBilingual(ownershipWords);
  const { untitled } = useWords();
  return (
    <ul className="owned-list" aria-label={words.listed}>
      {items.slice(0, MOST_NAMED).map(({ kind, id, title }) => {
        const Icon = ICONS[kind];
        return (
          <li key={id}>
            <Icon role="img" aria-label={words.kinds[kind]} />
            <span>{title || untitled}</span>
          </li>
        );
      })}
      {items.length > MOST_NAMED && (
        <li className="quiet">{words.andMore(items.length - MOST_NAMED)}</li>
      )}
    </ul>
  );
}
