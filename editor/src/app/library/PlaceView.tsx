import { Suspense } from "react";
import type { FailedImport } from "../../api/imports";
import type { ListedProject } from "../../api/projects";
import { type Folder, mayWrite, type Place } from "../../api/types";
import { session } from "../../core/account/account";
import { Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { ConversationList, NewConversation } from "../../features/conversations/ConversationList";
import { PlaceFiles } from "../../features/files/PlaceFiles";
import { report, unsent } from "../../features/importing/report";
import { useRunningImports } from "../../features/importing/useRunningImports";
import { DocumentList } from "../../features/library/DocumentList";
import { NewFolder } from "../../features/library/FolderActions";
import { libraryWords } from "../../features/library/libraryWords";
import { OrderMenu } from "../../features/library/OrderMenu";
import type { Library } from "../../features/library/useLibrary";
import { StandingInstructions } from "../../features/projects/StandingInstructions";
import { PublishButton } from "../../features/publishing/PublishButton";
import { SearchBox } from "../../features/search/SearchBox";
import { ShareButton } from "../../features/sharing/ShareButton";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { AddButtons, Starters } from "./Adding";
import { PlaceHeader } from "./PlaceHeader";

const ImportNews = lazyPart(() => import("../../features/importing/ImportNews"));
const SearchResults = lazyPart(() => import("../../features/search/SearchResults"));

interface Props {
  all: Library | null;
  project?: ListedProject;
  folder?: Folder;
  place: Place;
  reload: () => void;
}

const mayAddTo = (project?: ListedProject) => !project || mayWrite(project.role);

/** Shows all documents, a project or one of its folders, or else what a search finds there. */
export function PlaceView(props: Props) {
  const { all, project, folder, place, reload } = props;
  const words = useBilingual(libraryWords);
  const query = useQuery("q")?.trim();
  const isScoped = useQuery("in") !== "all" && place.project_id;
  return (
    <main className="documents">
      <PlaceHeader project={project} folder={folder} reload={reload}>
        {project?.role === "owner" && !folder && (
          <ShareButton subject={{ kind: "project", id: project.id }} />
        )}
        {project?.role === "owner" && !folder && <PublishButton project={project} />}
        {mayAddTo(project) && (
          <div className="row">
            <AddButtons place={place} disabled={all?.isOffline} />
          </div>
        )}
      </PlaceHeader>
      {!all?.isOffline && (
        <div className="library-tools">
          <SearchBox label={isScoped ? words.searchProject : words.searchAll} />
          <NewConversation projectId={place.project_id} className="button folding" />
          {project && mayAddTo(project) && <NewFolder place={place} />}
          <OrderMenu />
        </div>
      )}
      <Imports failures={all?.failures ?? []} projectId={place.project_id} />
      {!all ? (
        <Loading />
      ) : query && !all.isOffline ? (
        <Suspense fallback={<Loading />}>
          <SearchResults
            query={query}
            project={project}
            projects={all.projects}
            documents={all.documents}
          />
        </Suspense>
      ) : (
        <Contents {...props} all={all} />
      )}
    </main>
  );
}

function Imports({ failures, projectId }: { failures: FailedImport[]; projectId: string | null }) {
  useRunningImports();
  const now = useStore(report);
  const here = [...useStore(unsent), ...failures].filter(
    (each) => !projectId || each.project_id === projectId,
  );
  return (
    <div aria-live="polite">
      <Suspense>
        {(now || here.length > 0) && <ImportNews now={now} failures={here} projectId={projectId} />}
      </Suspense>
    </div>
  );
}

function Contents({ all, project, folder, place }: Props & { all: Library }) {
  const { documents: words, offline } = useWords();
  const library = useBilingual(libraryWords);
  const unsaved = useStore(session().leftovers.unsaved);
  const emptyPlace = {
    emptyTitle: folder ? library.emptyFolder : words.emptyProjectTitle,
    emptyText: mayAddTo(project) ? words.emptyProjectText : words.emptySharedText,
  };
  return (
    <>
      {project && !folder && <StandingInstructions project={project} />}
      {!all.isOffline && mayAddTo(project) && <Starters templates={all.templates} place={place} />}
      {project && !folder && (
        <ConversationList
          conversations={all.conversations.filter(
            (conversation) => conversation.project_id === project.id,
          )}
          projects={all.projects}
          isInProject
        />
      )}
      <DocumentList
        documents={all.documents}
        projects={all.projects}
        project={project}
        folder={folder}
        unsaved={unsaved}
        hasMenus={!all.isOffline}
        empty={all.isOffline ? offline : project ? emptyPlace : words}
      />
      {!all.isOffline && <PlaceFiles place={place} />}
    </>
  );
}
