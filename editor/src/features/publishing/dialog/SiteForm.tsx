import { Download } from "lucide-react";
import { type RefObject, type SubmitEvent, useEffect, useMemo, useState } from "react";
import type { ListedProject } from "../../../api/projects";
import { sites } from "../../../api/publishing";
import { download } from "../../../core/shell/download";
import { useBilingual } from "../../../i18n/language";
import { useAction } from "../../../ui/useAction";
import { trail } from "../../library/places";
import { dialogWords } from "../strings/dialog";
import { useWords } from "../words";
import { DocumentChoice, type Listed } from "./DocumentChoice";
import { withPages } from "./draft";
import { PageOrder } from "./PageOrder";
import { SiteLink } from "./SiteLink";
import { SiteSettings } from "./SiteSettings";
import { type Stored, useSiteDraft } from "./useSiteDraft";

interface Props {
  project: ListedProject;
  first: Stored;
  /** The form keeps this true while it holds changes that are not saved. */
  isChangedRef: RefObject<boolean>;
}

export function SiteForm({ project, first, isChangedRef }: Props) {
  const words = useBilingual(dialogWords);
  const { site, documents, draft, setDraft, isChanged, wasMerged, save, unpublish } = useSiteDraft(
    project.id,
    first,
  );
  const { run, busy, failure } = useAction();
  const [done, setDone] = useState<"updated" | "unpublished" | null>(null);
  const listed = useListed(project, documents);
  const byId = new Map(listed.map((document) => [document.id, document]));
  const pages = draft.pages.flatMap((id) => byId.get(id) ?? []);
  const setPages = (ids: string[]) => setDraft(withPages(draft, ids));
  const needsUpdate = site.published && isChanged;
  useEffect(() => {
    isChangedRef.current = isChanged;
  }, [isChanged, isChangedRef]);

  function act(action: () => Promise<void>, outcome: typeof done) {
    setDone(null);
    void run(() => action().then(() => setDone(outcome)));
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    act(() => save(true), "updated");
  }

  async function saveAndDownload() {
    if (isChanged) await save(false);
    await download(() => sites.archive(project.id));
  }

  return (
    <form
      onSubmit={onSubmit}
      // Enter in a field must not publish.
      onKeyDown={(event) =>
        event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()
      }
    >
      <div className="site-columns">
        <DocumentChoice documents={listed} chosen={draft.pages} onChange={setPages} />
        <PageOrder pages={pages} homeId={draft.home_id} onChange={setPages} />
      </div>
      <SiteSettings site={site} draft={draft} pages={pages} onChange={setDraft} />
      <footer>
        {site.published && <SiteLink path={site.path} />}
        {failure}
        <p role="status" className="quiet">
          {wasMerged ? words.merged : done && !isChanged && words[done]}
        </p>
        <div className="row">
          <button
            type="button"
            className="button"
            disabled={busy || needsUpdate || pages.length === 0}
            title={needsUpdate ? words.updateFirst : undefined}
            onClick={() => act(saveAndDownload, null)}
          >
            <Download />
            {words.download}
          </button>
          {site.published && (
            <button
              type="button"
              className="button"
              disabled={busy}
              onClick={() => confirm(words.confirmUnpublish) && act(unpublish, "unpublished")}
            >
              {words.unpublish}
            </button>
          )}
          <button
            type="submit"
            className="button primary"
            disabled={busy || (site.published ? !isChanged : pages.length === 0)}
          >
            {site.published ? words.update : words.publish}
          </button>
        </div>
      </footer>
    </form>
  );
}

/** Gives the documents with the names of their folders, by folder and then by title. */
function useListed(project: ListedProject, documents: Stored["documents"]): Listed[] {
  const { untitled } = useWords();
  return useMemo(() => {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const listed = documents.map(({ id, title, folder_id }) => ({
      id,
      title: title || untitled,
      folder: trail(project, folder_id)
        .map(({ name }) => name)
        .join(" / "),
    }));
    return listed.sort(
      (one, other) => compare(one.folder, other.folder) || compare(one.title, other.title),
    );
  }, [project, documents, untitled]);
}
