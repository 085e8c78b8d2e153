import { File, FileText, Trash2 } from "lucide-react";
import { files } from "../../api/files";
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

const NEVER_PUBLIC = { was_public: false, returns_to_site_until: null };

/** Lists documents and files together, from the latest to be deleted. */
async function load() {
  const [{ documents }, trashed] = await Promise.all([trash.list(), files.trashed()]);
  return [
    ...documents.map((document) => ({ ...document, isFile: false })),
    ...trashed.files.map((file) => ({ ...file, title: file.name, isFile: true, ...NEVER_PUBLIC })),
  ].sort((one, other) => Date.parse(other.trashed_at) - Date.parse(one.trashed_at));
}

export default function TrashView() {
  const words = useBilingual(trashWords);
  const { trash: labels, untitled } = useWords();
  const [loaded, reload] = useLoaded([LIBRARY, "trash"], load);
  const { run, failure } = useAction();
  const items = loaded.state === "ready" ? loaded.value : [];
  const erasable = items.filter((item) => item.erasable);
  const erasesFiles = erasable.some(({ isFile }) => isFile);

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
            disabled={erasable.length === 0}
            onClick={eraseOnClick(
              erasesFiles
                ? words.confirmEmptyingWithFiles(erasable.length)
                : words.confirmEmptying(erasable.length),
              erasable.map(({ id }) => id),
            )}
          >
            {words.empty}
          </button>
        </div>
      </header>
      <LoadFailure of={loaded} onRetry={reload} />
      {failure}
      {loaded.state === "ready" && items.length === 0 && (
        <div className="empty-state">
          <Trash2 />
          <h2>{words.emptyTitle}</h2>
          <p>{words.emptyText}</p>
        </div>
      )}
      <Roster label={labels.title}>
        {items.map(({ id, title, trashed_at, isFile, erasable: mayErase, ...page }) => {
          const name = title || untitled;
          const deleted = words.deletedOn(formatDateAndTime(trashed_at));
          const until = page.returns_to_site_until;
          const aboutSite = until
            ? words.returnsToSite(formatDateAndTime(until))
            : words.staysOffSite;
          return (
            <RosterRow
              key={id}
              picture={isFile ? <File /> : <FileText />}
              name={name}
              detail={mayErase ? deleted : `${deleted} · ${words.notErasable}`}
              notes={page.was_public ? [aboutSite] : []}
            >
              <button
                type="button"
                className="button small"
                aria-label={`${words.restore} ${name}`}
                onClick={() => takeFromTrash(id)}
              >
                {words.restore}
              </button>
              {mayErase && (
                <IconButton
                  icon={Trash2}
                  label={words.erase(name)}
                  onClick={eraseOnClick(
                    isFile ? words.confirmErasingFile(name) : words.confirmErasing(name),
                    [id],
                  )}
                />
              )}
            </RosterRow>
          );
        })}
      </Roster>
    </main>
  );
}
