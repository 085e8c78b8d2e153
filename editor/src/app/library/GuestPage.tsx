import { LIBRARY } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import type { Folder } from "../../api/types";
import { FailurePage, Loading, PlainPage } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { PlaceFiles } from "../../features/files/PlaceFiles";
import { DocumentList } from "../../features/library/DocumentList";
import { foldersIn } from "../../features/library/folderTree";
import { OrderMenu } from "../../features/library/OrderMenu";
import { usePages } from "../../features/library/useDocuments";
import { useFollowing } from "../../features/library/useFollowing";
import { ProjectList } from "../../features/projects/ProjectList";
import { LoadFailure } from "../../ui/LoadFailure";
import { usePageTitle } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { useListQuery } from "./listQuery";
import { Empty } from "./PlaceContents";
import { PlaceHeader, useOpenPlace } from "./PlaceHeader";

/** Shows what someone with no account may read, by the links that they have opened. */
export default function GuestPage() {
  const words = useWords().documents;
  const [loaded, reload] = useLoaded([LIBRARY, "guest"], projects.list, {
    refetchOnWindowFocus: true,
  });
  const all = loaded.state === "ready" ? loaded.value.projects : [];
  const { project, folder } = useOpenPlace(all);
  const title = folder?.name ?? project?.name ?? words.title;
  usePageTitle(title);

  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "failed") {
    return <FailurePage title={words.listFailed} error={loaded.error} onRetry={reload} />;
  }
  return (
    <PlainPage>
      <div className="library">
        <ProjectList all={all} openId={project?.id ?? null} reload={reload} />
        <main className="documents">
          <PlaceHeader title={title} project={project} folder={folder} reload={reload}>
            <OrderMenu />
          </PlaceHeader>
          <Contents key={folder?.id ?? project?.id} all={all} project={project} folder={folder} />
        </main>
      </div>
    </PlainPage>
  );
}

function Contents(props: { all: ListedProject[]; project?: ListedProject; folder?: Folder }) {
  const { all, project, folder } = props;
  const words = useWords().documents;
  const place = { project_id: project?.id ?? null, folder_id: folder?.id ?? null };
  const pages = usePages(useListQuery(place));
  useFollowing(pages, all);
  const folders = project ? foldersIn(project, place.folder_id) : [];
  if (pages.loaded.state === "loading") return <Loading />;
  return (
    <>
      <DocumentList
        documents={pages.documents}
        pages={pages}
        projects={all}
        folders={project && { project, folders }}
        files={<PlaceFiles query={place} isAlone={pages.documents.length === 0} />}
        showsPlace={!project}
      />
      <LoadFailure of={pages.loaded} onRetry={pages.reload} />
      {pages.loaded.state === "ready" && pages.documents.length + folders.length === 0 && (
        <Empty emptyTitle={words.emptyTitle} emptyText={words.emptySharedText} />
      )}
    </>
  );
}
