import { FolderClosed } from "lucide-react";
import type { ListedProject } from "../../api/projects";
import { type Folder, mayWrite } from "../../api/types";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { FolderActions } from "./FolderActions";
import { useDropTarget } from "./filing/dragging";
import { documentCounts } from "./folderTree";
import { libraryWords } from "./libraryWords";
import { placePath } from "./places";
import { Row, Rows } from "./Rows";

export function FolderRows({ project, folders }: { project: ListedProject; folders: Folder[] }) {
  const words = useBilingual(libraryWords);
  const counts = documentCounts(project);
  return (
    <Rows label={words.folders} items={folders}>
      {(folder) => (
        <FolderRow key={folder.id} {...{ folder, project }} count={counts.get(folder.id) ?? 0} />
      )}
    </Rows>
  );
}

function FolderRow(props: { folder: Folder; project: ListedProject; count: number }) {
  const { folder, project, count } = props;
  const words = useBilingual(libraryWords);
  const place = { project_id: project.id, folder_id: folder.id };
  return (
    <Row
      href={placePath(place)}
      icon={FolderClosed}
      name={folder.name}
      details={[]}
      note={<small>{words.count(count, formatNumber(count))}</small>}
      item={useDropTarget(place)}
    >
      {mayWrite(project.role) && <FolderActions folder={folder} project={project} />}
    </Row>
  );
}
