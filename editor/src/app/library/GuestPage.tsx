import { api } from "../../api/api";
import { projects } from "../../api/projects";
import { FailurePage, Loading, PlainPage } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { PlaceFiles } from "../../features/files/PlaceFiles";
import { DocumentList } from "../../features/library/DocumentList";
import { ProjectList } from "../../features/projects/ProjectList";
import { usePageTitle } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { PlaceHeader, useOpenPlace } from "./PlaceHeader";

const load = () => Promise.all([api.documents(), projects.list()]);

/** Shows what someone with no account may read, by the links that they have opened. */
export default function GuestPage() {
  const words = useWords().documents;
  const [loaded, reload] = useLoaded(["guest's library"], load, { refetchOnWindowFocus: true });
  const all = loaded.state === "ready" ? loaded.value[1].projects : [];
  const { project, folder } = useOpenPlace(all);
  usePageTitle(folder?.name ?? project?.name ?? words.title);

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
          <PlaceHeader project={project} folder={folder} reload={reload} />
          <DocumentList
            documents={documents}
            projects={all}
            project={project}
            folder={folder}
            empty={{ emptyTitle: words.emptyTitle, emptyText: words.emptySharedText }}
          />
          <PlaceFiles place={{ project_id: project?.id ?? null, folder_id: folder?.id ?? null }} />
        </main>
      </div>
    </PlainPage>
  );
}
