import { FolderClosed } from "lucide-react";
import type { ListedProject } from "../../api/projects";
import { type Folder, mayWrite } from "../../api/types";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { FolderActions } from "./FolderActions";
import { useDropTarget } from "./filing/dragging";
import { type Counts, folderCounts, NOTHING } from "./folderTree";
import { libraryWords } from "./libraryWords";
import { placePath } from "./places";
import { Row, Rows } from "./Rows";

export function FolderRows({ project, folders }: { project: ListedProject; folders: Folder[] }) {
  const words = useBilingual(libraryWords);
  const counts = folderCounts(project);
  return (
    <Rows label={words.folders} items={folders}>
      {(folder) => (
        <FolderRow
          key={folder.id}
          {...{ folder, project }}
          counts={counts.get(folder.id) ?? NOTHING}
        />
      )}
    </Rows>
  );
}

function FolderRow(props: { folder: Folder; project: ListedProject; counts: Counts }) {
  const { folder, project, counts } = props;
  const { documents, files } = counts;
  const words = useBilingual(libraryWords);
  const place = { project_id: project.id, folder_id: folder.id };
  const held = [
    (documents > 0 || files === 0) && words.count(documents, formatNumber(documents)),
    files > 0 && words.fileCount(files, formatNumber(files)),
  ];
  return (
    <Row
      href={placePath(place)}
      icon={FolderClosed}
      name={folder.name}
      details={[]}
      note={<small>{held.filter(Boolean).join(", ")}</small>}
      item={useDropTarget(place)}
    >
      {mayWrite(project.role) && <FolderActions folder={folder} project={project} />}
    </Row>
  );
}
