import { useEffect } from "react";
import { api } from "../api/api";
import { projects } from "../api/projects";
import { useWords } from "../i18n/language";
import { ProjectList } from "../projects/ProjectList";
import { ProjectMenu } from "../projects/ProjectMenu";
import { FailurePage, Loading, PlainPage } from "../shell/PlainPage";
import { usePageTitle, useQuery } from "../shell/router";
import { useLoaded } from "../shell/useLoaded";
import { DocumentList } from "./DocumentList";

const load = () => Promise.all([api.documents(), projects.list()]);

/** What someone with no account may read, by the links that they have opened. */
export default function GuestPage() {
  const words = useWords().documents;
  const [loaded, reload] = useLoaded(load);
  const wanted = useQuery("project");
  const all = loaded.state === "ready" ? loaded.value[1].projects : [];
  const project = all.find(({ id }) => id === wanted);
  usePageTitle(project?.name ?? words.title);
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, [reload]);

  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "failed") {
    return <FailurePage title={words.listFailed} error={loaded.error} onRetry={reload} />;
  }
  const { documents } = loaded.value[0];
  return (
    <PlainPage>
      <div className="library">
        <ProjectList all={all} openId={project?.id ?? null} reload={reload} />
        <main className="documents">
          <header>
            <h1>{project?.name ?? words.title}</h1>
            {project && <ProjectMenu project={project} reload={reload} />}
          </header>
          <DocumentList
            documents={documents.filter((it) => !project || it.project?.id === project.id)}
            projects={[]}
            unsaved={[]}
            namesProjects={!project}
            empty={{ emptyTitle: words.emptyTitle, emptyText: words.emptySharedText }}
            reload={reload}
          />
        </main>
      </div>
    </PlainPage>
  );
}
