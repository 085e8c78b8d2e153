import { ListFilter } from "lucide-react";
import { Suspense, useEffect, useState } from "react";
import type { FailedImport } from "../../api/imports";
import type { ListedProject } from "../../api/projects";
import { isOutOfReach } from "../../api/request";
import type { Folder, Place } from "../../api/types";
import { Loading } from "../../core/shell/PlainPage";
import { NewConversation } from "../../features/conversations/ConversationList";
import { report, unsent } from "../../features/importing/report";
import { useRunningImports } from "../../features/importing/useRunningImports";
import { NewFolder } from "../../features/library/FolderActions";
import { clearFilters, useFilters } from "../../features/library/filters/chosenFilters";
import { libraryWords } from "../../features/library/libraryWords";
import { OrderMenu } from "../../features/library/OrderMenu";
import { usePages } from "../../features/library/useDocuments";
import { type Library, recheckServer } from "../../features/library/useLibrary";
import { StandingInstructions } from "../../features/projects/StandingInstructions";
import { PublishButton } from "../../features/publishing/PublishButton";
import { ShareButton } from "../../features/sharing/ShareButton";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { FoldingButton } from "../../ui/IconButton";
import { useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { ImportButton, NewButton } from "./Adding";
import { useListQuery } from "./listQuery";
import { HeldDocuments, mayAddTo, PlaceContents } from "./PlaceContents";
import { PlaceHeader } from "./PlaceHeader";

const FilterBar = lazyPart(() => import("../../features/library/filters/FilterBar"));
const ImportNews = lazyPart(() => import("../../features/importing/ImportNews"));
const SearchResults = lazyPart(() => import("../../features/search/SearchResults"));

interface Props {
  all: Library | null;
  title: string;
  project?: ListedProject;
  folder?: Folder;
  place: Place;
  /** It lists what this person has opened, wherever that is. */
  isRecent: boolean;
  reload: () => void;
}

/** Shows all documents, a project or one of its folders, or else what a search finds there. */
export function PlaceView(props: Props) {
  const { all, title, project, folder, place, isRecent, reload } = props;
  const words = useBilingual(libraryWords);
  const query = useQuery("q")?.trim();
  const isOffline = all?.isOffline ?? false;
  const pages = usePages(useListQuery(place, isRecent), !isOffline);
  const { filters, isFiltered } = useFilters();
  const [wantsFilters, setWantsFilters] = useState(isFiltered);
  const showsFilters = !isOffline && (wantsFilters || isFiltered);

  // Loading the library again finds that the server is away, and turns to this browser's copies.
  const isAway = pages.loaded.state === "failed" && isOutOfReach(pages.loaded.error);
  const seemsOnline = all?.isOffline === false;
  useEffect(() => {
    if (isAway && seemsOnline) recheckServer();
  }, [isAway, seemsOnline]);

  function toggleFilters() {
    setWantsFilters(!showsFilters);
    clearFilters();
  }

  function contents() {
    if (!all) return <Loading />;
    if (isOffline) return <HeldDocuments all={all} />;
    if (!query) return <PlaceContents {...props} all={all} pages={pages} />;
    return (
      <Suspense fallback={<Loading />}>
        <SearchResults query={query} project={project} projects={all.projects} filters={filters} />
      </Suspense>
    );
  }

  return (
    <main className="documents">
      <PlaceHeader title={title} project={project} folder={folder} reload={reload}>
        <div className="library-tools">
          {!isOffline && (
            <>
              <FoldingButton
                className="button folding minor"
                title={words.filter}
                icon={ListFilter}
                label={words.filter}
                aria-expanded={showsFilters}
                onClick={toggleFilters}
              />
              {!isRecent && <OrderMenu />}
              {project && !folder && <StandingInstructions project={project} />}
              <NewConversation projectId={place.project_id} className="icon-button unlabelled" />
              {project && mayAddTo(project) && <NewFolder place={place} />}
            </>
          )}
          {project?.role === "owner" && !folder && (
            <ShareButton subject={{ kind: "project", id: project.id }} />
          )}
          {project?.role === "owner" && !folder && <PublishButton project={project} />}
          {mayAddTo(project) && <ImportButton place={place} name={title} disabled={isOffline} />}
        </div>
        {mayAddTo(project) && (
          <NewButton place={place} templates={all?.templates ?? []} disabled={isOffline} />
        )}
      </PlaceHeader>
      <Suspense>{showsFilters && all && <FilterBar projectId={place.project_id} />}</Suspense>
      <Imports failures={all?.failures ?? []} projectId={place.project_id} />
      {contents()}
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
