import { FileText, Trash2 } from "lucide-react";
import { LIBRARY } from "../../api/libraryChanges";
import { trash } from "../../api/trash";
import { session } from "../../core/account/account";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { LoadFailure } from "../../ui/LoadFailure";
import { Roster, RosterRow } from "../../ui/Roster";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { trashWords } from "./strings/view";
import { takeFromTrash } from "./trashing";
import { useWords } from "./words";

export default function TrashView() {
  const words = useBilingual(trashWords);
  const { trash: labels, untitled } = useWords();
  const [loaded, reload] = useLoaded([LIBRARY, "trash"], trash.list);
  const { run, failure } = useAction();
  const documents = loaded.state === "ready" ? loaded.value.documents : [];
  const erasableIds = documents.filter(({ erasable }) => erasable).map(({ id }) => id);

  /** Even what this browser never sent of them goes. */
  async function erase(question: string, ids: string[]) {
    if (!confirm(question)) return;
    const { copyStore, leftovers } = session();
    // One by one, or a document deleted in another tab meanwhile would go unseen.
    for (const id of ids) await trash.erase(id);
    for (const { info } of await copyStore.copies()) {
      if (ids.includes(info.id)) await leftovers.discard(info);
    }
  }
  const eraseOnClick = (question: string, ids: string[]) => () =>
    run(() => erase(question, ids).finally(reload));

  return (
    <main className="documents trash">
      <header>
        <h1>{labels.title}</h1>
        <div className="row">
          <button
            type="button"
            className="button"
            disabled={erasableIds.length === 0}
            onClick={eraseOnClick(words.confirmEmptying(erasableIds.length), erasableIds)}
          >
            {words.empty}
          </button>
        </div>
      </header>
      <LoadFailure of={loaded} onRetry={reload} />
      {failure}
      {loaded.state === "ready" && documents.length === 0 && (
        <div className="empty-state">
          <Trash2 />
          <h2>{words.emptyTitle}</h2>
          <p>{words.emptyText}</p>
        </div>
      )}
      <Roster label={labels.title}>
        {documents.map(({ id, title, trashed_at, erasable }) => {
          const name = title || untitled;
          const deleted = words.deletedOn(formatDateAndTime(trashed_at));
          return (
            <RosterRow
              key={id}
              picture={<FileText />}
              name={name}
              detail={erasable ? deleted : `${deleted} · ${words.notErasable}`}
            >
              <button
                type="button"
                className="button small"
                aria-label={`${words.restore} ${name}`}
                onClick={() => takeFromTrash(id)}
              >
                {words.restore}
              </button>
              {erasable && (
                <IconButton
                  icon={Trash2}
                  label={words.erase(name)}
                  onClick={eraseOnClick(words.confirmErasing(name), [id])}
                />
              )}
            </RosterRow>
          );
        })}
      </Roster>
    </main>
  );
}
