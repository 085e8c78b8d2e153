import { Suspense, useState } from "react";
import { Rescues } from "../../core/offline/Rescues";
import { FailurePage, PlainPage } from "../../core/shell/PlainPage";
import { ConversationsView } from "../../features/conversations/ConversationList";
import { conversationWords } from "../../features/conversations/conversationWords";
import { libraryWords } from "../../features/library/libraryWords";
import { placePath } from "../../features/library/places";
import { useLibrary } from "../../features/library/useLibrary";
import { ProjectList } from "../../features/projects/ProjectList";
import { SearchBox } from "../../features/search/SearchBox";
import { useWords } from "../../features/trash/words";
import { useBilingual } from "../../i18n/language";
import { Banner } from "../../ui/Banner";
import { usePageTitle, useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { useOpenPlace } from "./PlaceHeader";
import { PlaceView } from "./PlaceView";

const TrashView = lazyPart(() => import("../../features/trash/TrashView"));

export default function DocumentsPage() {
  const { documents: words, offline, trash } = useWords();
  const conversations = useBilingual(conversationWords);
  const library = useBilingual(libraryWords);
  const [loaded, reload] = useLibrary();
  const all = loaded.state === "ready" ? loaded.value : null;
  const { wanted, project, folder } = useOpenPlace(all?.projects);
  // A project made since the page opened is in the address before it is in the list.
  const [firstWanted] = useState(placePath(wanted));
  const isKnown = all?.isOffline === false && placePath(wanted) === firstWanted;
  // Before the list has come, the address alone says which place is open.
  const place = all ? { project_id: project?.id ?? null, folder_id: folder?.id ?? null } : wanted;
  const view = useQuery("view");
  const showsConversations = view === "conversations" && !all?.isOffline;
  const isRecent = view === "recent";
  const title = folder?.name ?? project?.name ?? (isRecent ? library.recent : words.title);
  const isScoped = useQuery("in") !== "all" && place.project_id;
  const hasSearch = !all?.isOffline && view !== "trash" && !showsConversations;
  usePageTitle(view === "trash" ? trash.title : showsConversations ? conversations.title : title);

  if (loaded.state === "failed") {
    return <FailurePage title={words.listFailed} error={loaded.error} onRetry={reload} />;
  }
  const searchLabel = isScoped ? library.searchProject : library.searchAll;
  return (
    <PlainPage inBar={hasSearch && <SearchBox key={placePath(wanted)} label={searchLabel} />}>
      {all?.isOffline && <Banner text={offline.list} />}
      {isKnown && wanted.project_id && !project && <Banner text={words.noProject} />}
      {isKnown && wanted.folder_id && project && !folder && <Banner text={library.noFolder} />}
      <Rescues />
      <div className="library">
        {all?.isOffline === false && (
          <ProjectList all={all.projects} openId={project?.id ?? null} reload={reload} />
        )}
        {view === "trash" ? (
          <Suspense>
            <TrashView />
          </Suspense>
        ) : showsConversations ? (
          all && <ConversationsView conversations={all.conversations} projects={all.projects} />
        ) : (
          <PlaceView
            key={`${placePath(wanted)} ${isRecent}`}
            {...{ all, title, project, folder, place, isRecent, reload }}
          />
        )}
      </div>
    </PlainPage>
  );
}
