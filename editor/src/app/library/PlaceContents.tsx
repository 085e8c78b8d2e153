import { FileText } from "lucide-react";
import type { ListedProject } from "../../api/projects";
import { type Folder, mayWrite, type Place } from "../../api/types";
import { session } from "../../core/account/account";
import { Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { ConversationList } from "../../features/conversations/ConversationList";
import { PlaceFiles } from "../../features/files/PlaceFiles";
import { DocumentList } from "../../features/library/DocumentList";
import { useFilters } from "../../features/library/filters/chosenFilters";
import { foldersIn } from "../../features/library/folderTree";
import { libraryWords } from "../../features/library/libraryWords";
import { useOrdered } from "../../features/library/order";
import { locationOf } from "../../features/library/places";
import type { Pages } from "../../features/library/useDocuments";
import { useFollowing } from "../../features/library/useFollowing";
import type { Library } from "../../features/library/useLibrary";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { LoadFailure } from "../../ui/LoadFailure";
import { Starters } from "./Adding";

export const mayAddTo = (project?: ListedProject) => !project || mayWrite(project.role);

export function Empty({ emptyTitle, emptyText }: { emptyTitle: string; emptyText: string }) {
  return (
    <div className="empty-state">
      <FileText />
      <h2>{emptyTitle}</h2>
      <p>{emptyText}</p>
    </div>
  );
}

interface Props {
  all: Library;
  pages: Pages;
  project?: ListedProject;
  folder?: Folder;
  place: Place;
  isRecent: boolean;
}

/** Shows what a place holds: its folders, its files, its documents, then its conversations. */
export function PlaceContents({ all, pages, project, folder, place, isRecent }: Props) {
  const words = useWords().documents;
  const library = useBilingual(libraryWords);
  const unsaved = useStore(session().leftovers.unsaved);
  const { filters, isFiltered } = useFilters();
  const folders = project && !isFiltered ? foldersIn(project, place.folder_id) : [];
  const isEmpty = pages.loaded.state === "ready" && pages.documents.length + folders.length === 0;
  const showsPlace = !project || isFiltered;
  useFollowing(pages, all.projects);

  function emptiness() {
    if (isFiltered) return filters.kind === "file" ? library.noFile : library.noMatch;
    if (isRecent) return library.noRecent;
    if (!project) return words;
    return {
      emptyTitle: folder ? library.emptyFolder : words.emptyProjectTitle,
      emptyText: mayAddTo(project) ? words.emptyProjectText : words.emptySharedText,
    };
  }

  if (pages.loaded.state === "loading") return <Loading />;
  return (
    <>
      <DocumentList
        documents={pages.documents}
        pages={pages}
        projects={all.projects}
        folders={project && { project, folders }}
        files={
          !isRecent && (
            <PlaceFiles
              query={{ ...place, ...filters, deep: isFiltered }}
              locate={showsPlace ? (file) => locationOf(file, all.projects, project) : undefined}
              isAlone={pages.documents.length === 0}
            />
          )
        }
        showsPlace={showsPlace}
        isRecent={isRecent}
        unsaved={unsaved}
        isFiling
      />
      <LoadFailure of={pages.loaded} onRetry={pages.reload} />
      {isEmpty && <Empty {...emptiness()} />}
      {isEmpty && !isFiltered && !isRecent && mayAddTo(project) && (
        <Starters templates={all.templates} place={place} />
      )}
      {project && !folder && !isFiltered && (
        <ConversationList
          conversations={all.conversations.filter(({ project_id }) => project_id === project.id)}
          projects={all.projects}
          isInProject
        />
      )}
    </>
  );
}

/** Shows the documents that this browser holds, while the server is away. */
export function HeldDocuments({ all }: { all: Library }) {
  const { offline } = useWords();
  const unsaved = useStore(session().leftovers.unsaved);
  const [documents] = useOrdered(all.held);
  if (documents.length === 0) return <Empty {...offline} />;
  return <DocumentList documents={documents} projects={[]} showsPlace unsaved={unsaved} />;
}
