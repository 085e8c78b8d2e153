import { FileText, Plus, Upload } from "lucide-react";
import { api } from "../api/api";
import type { DocumentInfo } from "../api/types";
import { formatMoment } from "../i18n/formats";
import { useWords } from "../i18n/language";
import { notify, notifyError, notifyWarnings } from "../shell/notices";
import { FailurePage, PlainPage } from "../shell/PlainPage";
import { Link, navigate, usePageTitle } from "../shell/router";
import { useLoaded } from "../shell/useLoaded";
import { pickFiles } from "../ui/pickFiles";
import { useFileDrop } from "../ui/useFileDrop";

const IMPORTABLE = ".md,.markdown,.txt,text/markdown,text/plain";

export function DocumentsPage() {
  const words = useWords().documents;
  const [loaded, reload] = useLoaded(api.documents);
  const dragging = useFileDrop(importFiles);
  usePageTitle(words.title);

  async function create() {
    try {
      await navigate(`/d/${(await api.createDocument()).id}`);
    } catch (error) {
      notifyError(words.createFailed, error);
    }
  }

  async function importFiles(files: File[]) {
    for (const file of files) {
      const done = notify({ tone: "busy", title: words.importing(file.name), lines: [] });
      try {
        const { id, warnings } = await api.importDocument(file);
        notifyWarnings(words.importWarnings(file.name), warnings);
        if (files.length === 1) await navigate(`/d/${id}`);
        else reload();
      } catch (error) {
        notifyError(words.importFailed(file.name), error);
      } finally {
        done();
      }
    }
  }

  if (loaded.state === "failed") {
    return <FailurePage title={words.listFailed} error={loaded.error} onRetry={reload} />;
  }
  return (
    <PlainPage>
      <main className="documents">
        <header>
          <h1>{words.title}</h1>
          <div className="row">
            <button
              type="button"
              className="button"
              onClick={() => pickFiles(IMPORTABLE, importFiles)}
            >
              <Upload />
              {words.import}
            </button>
            <button type="button" className="button primary" onClick={create}>
              <Plus />
              {words.create}
            </button>
          </div>
        </header>
        {loaded.state === "ready" && <DocumentList documents={loaded.value.documents} />}
      </main>
      {dragging && <div className="drop-veil">{words.drop}</div>}
    </PlainPage>
  );
}

function DocumentList({ documents }: { documents: DocumentInfo[] }) {
  const words = useWords();
  if (documents.length === 0) {
    return (
      <div className="empty-state">
        <FileText />
        <h2>{words.documents.emptyTitle}</h2>
        <p>{words.documents.emptyText}</p>
      </div>
    );
  }
  return (
    <ul className="document-list">
      {documents.map(({ id, title, role, owner, updated_at }) => (
        <li key={id}>
          <Link href={`/d/${id}`}>
            <FileText />
            <span className="two-lines">
              <strong>{title || words.untitled}</strong>
              {role !== "owner" && (
                <small>
                  {words.documents.sharedBy(owner)} · {words.roles[role]}
                </small>
              )}
            </span>
            <time dateTime={updated_at}>{formatMoment(updated_at)}</time>
          </Link>
        </li>
      ))}
    </ul>
  );
}
