import { Plus, Upload } from "lucide-react";
import { api } from "../api/api";
import { looks } from "../api/looks";
import { projects } from "../api/projects";
import { useWords } from "../i18n/language";
import { ProjectList } from "../projects/ProjectList";
import { ProjectMenu } from "../projects/ProjectMenu";
import { notify, notifyError, notifyWarnings } from "../shell/notices";
import { FailurePage, PlainPage } from "../shell/PlainPage";
import { navigate, usePageTitle, useQuery } from "../shell/router";
import { useLoaded } from "../shell/useLoaded";
import { TemplateCard } from "../templates/TemplateCard";
import { pickFiles } from "../ui/pickFiles";
import { useFileDrop } from "../ui/useFileDrop";
import { DocumentList } from "./DocumentList";

const IMPORTABLE = ".md,.markdown,.txt,text/markdown,text/plain";

async function load() {
  const parts = await Promise.all([api.documents(), projects.list(), looks.templates()]);
  return { ...parts[0], ...parts[1], templates: parts[2].templates };
}

export function DocumentsPage() {
  const words = useWords().documents;
  const [loaded, reload] = useLoaded(load);
  const all = loaded.state === "ready" ? loaded.value : null;
  const wanted = useQuery("project");
  const project = all?.projects.find(({ id }) => id === wanted);
  // Before the list has come, the address alone says which project is open.
  const project_id = all ? project?.id : (wanted ?? undefined);
  const dragging = useFileDrop(importFiles);
  usePageTitle(project?.name ?? words.title);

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
  return (
    <PlainPage>
      <div className="library">
        {all && <ProjectList all={all.projects} openId={project?.id ?? null} reload={reload} />}
        <main className="documents">
          <header>
            <h1>{project?.name ?? words.title}</h1>
            {project && <ProjectMenu project={project} reload={reload} />}
            <div className="row">
              <button
                type="button"
                className="button"
                onClick={() => pickFiles(IMPORTABLE, importFiles)}
              >
                <Upload />
                {words.import}
              </button>
              <button type="button" className="button primary" onClick={() => create()}>
                <Plus />
                {words.create}
              </button>
            </div>
          </header>
          {all && (
            <>
              <section className="starters" aria-label={words.fromTemplate}>
                <h2>{words.fromTemplate}</h2>
                <div>
                  {all.templates.map((each) => (
                    <TemplateCard key={each.id} template={each} onClick={() => create(each.id)} />
                  ))}
                </div>
              </section>
              <DocumentList
                documents={all.documents.filter((it) => !project || it.project?.id === project.id)}
                projects={all.projects}
                namesProjects={!project}
                reload={reload}
              />
            </>
          )}
        </main>
      </div>
      {dragging && <div className="drop-veil">{words.drop}</div>}
    </PlainPage>
  );
}
