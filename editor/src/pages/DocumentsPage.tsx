import { Plus, Upload } from "lucide-react";
import { Suspense, useState } from "react";
import { api } from "../api/api";
import { mayWrite } from "../api/types";
import { useWords } from "../i18n/language";
import { Rescues } from "../offline/Rescues";
import { ProjectList } from "../projects/ProjectList";
import { ProjectMenu } from "../projects/ProjectMenu";
import { ShareButton } from "../sharing/ShareButton";
import { session } from "../shell/account";
import { notify, notifyError, notifyWarnings } from "../shell/notices";
import { FailurePage, Loading, PlainPage } from "../shell/PlainPage";
import { navigate, usePageTitle, useQuery } from "../shell/router";
import { useStore } from "../shell/store";
import { lazyPart } from "../shell/upgrade";
import { TemplateCard } from "../templates/TemplateCard";
import { Banner } from "../ui/Banner";
import { pickFiles } from "../ui/pickFiles";
import { useFileDrop } from "../ui/useFileDrop";
import { DocumentList } from "./DocumentList";
import { useLibrary } from "./useLibrary";

const TrashView = lazyPart(() => import("../trash/TrashView"));

const IMPORTABLE = ".md,.markdown,.txt,text/markdown,text/plain";

export function DocumentsPage() {
  const { documents: words, offline, roles, trash } = useWords();
  const [loaded, reload] = useLibrary();
  const all = loaded.state === "ready" ? loaded.value : null;
  const wanted = useQuery("project");
  // A project made since the page opened is in the address before it is in the list.
  const [firstWanted] = useState(wanted);
  const project = all?.projects.find(({ id }) => id === wanted);
  // Before the list has come, the address alone says which project is open.
  const project_id = all ? project?.id : (wanted ?? undefined);
  const mayAdd = !project || mayWrite(project.role);
  const showsTrash = useQuery("view") === "trash";
  const unsaved = useStore(session().leftovers.unsaved);
  const dragging = useFileDrop(importFiles);
  usePageTitle(showsTrash ? trash.title : (project?.name ?? words.title));

  async function create(template?: string) {
    try {
      await navigate(`/d/${(await api.createDocument({ template, project_id })).id}`);
    } catch (error) {
      notifyError(words.createFailed, error);
    }
  }

  async function importFiles(files: File[]) {
    for (const file of files) {
      const done = notify({ tone: "busy", title: words.importing(file.name), lines: [] });
      try {
        const { id, warnings } = await api.importDocument(file, project_id);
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
  const emptyProject = {
    emptyTitle: words.emptyProjectTitle,
    emptyText: mayAdd ? words.emptyProjectText : words.emptySharedText,
  };
  const empty = all?.isOffline ? offline : project ? emptyProject : words;
  return (
    <PlainPage>
      {all?.isOffline && <Banner text={offline.list} />}
      {all?.isOffline === false && wanted === firstWanted && wanted && !project && (
        <Banner text={words.noProject} />
      )}
      <Rescues />
      <div className="library">
        {all?.isOffline === false && (
          <ProjectList all={all.projects} openId={project?.id ?? null} reload={reload} />
        )}
        {showsTrash ? (
          <Suspense>
            <TrashView />
          </Suspense>
        ) : (
          <main className="documents">
            <header>
              <h1>{project?.name ?? words.title}</h1>
              {project && <ProjectMenu project={project} reload={reload} />}
              {project && project.role !== "owner" && <small>{roles[project.role]}</small>}
              {mayAdd && (
                <div className="row">
                  {project?.role === "owner" && (
                    <ShareButton subject={{ kind: "project", id: project.id }} />
                  )}
                  <button
                    type="button"
                    className="button"
                    disabled={all?.isOffline}
                    onClick={() => pickFiles(IMPORTABLE, importFiles)}
                  >
                    <Upload />
                    {words.import}
                  </button>
                  <button
                    type="button"
                    className="button primary"
                    disabled={all?.isOffline}
                    onClick={() => create()}
                  >
                    <Plus />
                    {words.create}
                  </button>
                </div>
              )}
            </header>
            {!all && <Loading />}
            {all && (
              <>
                <section
                  className="starters"
                  hidden={all.isOffline || !mayAdd}
                  aria-label={words.fromTemplate}
                >
                  <h2>{words.fromTemplate}</h2>
                  <div>
                    {all.templates.map((each) => (
                      <TemplateCard key={each.id} template={each} onClick={() => create(each.id)} />
                    ))}
                  </div>
                </section>
                <DocumentList
                  documents={all.documents.filter(
                    (it) => !project || it.project?.id === project.id,
                  )}
                  projects={all.projects.filter(({ role }) => mayWrite(role))}
                  unsaved={unsaved}
                  namesProjects={!project}
                  empty={empty}
                  reload={reload}
                />
              </>
            )}
          </main>
        )}
      </div>
      {dragging && mayAdd && <div className="drop-veil">{words.drop}</div>}
    </PlainPage>
  );
}
