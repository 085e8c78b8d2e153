/** The folders and documents of the open document's project, beside it. */

import { FolderTree } from "lucide-react";
import { Suspense } from "react";
import { VIEW_COMMAND } from "../../core/commands/command";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { useBilingual } from "../../i18n/language";
import { lazyPart } from "../../ui/upgrade";
import { TREE_LABEL } from "./TreeButton";
import { toggleTree, useTreeShape } from "./treeOpen";

const ProjectTree = lazyPart(() => import("./ProjectTree"));
const TreeDrawer = lazyPart(() => import("./TreeDrawer"));

/** It takes its room at once, so that the text does not move when the tree has loaded. */
function DockedTree({ context }: ContextProps) {
  const label = useBilingual(TREE_LABEL);
  if (useTreeShape(context) !== "docked") return null;
  return (
    <nav className="docked-tree" aria-label={label}>
      <Suspense>
        <h2>{context.info.project?.name}</h2>
        <ProjectTree context={context} />
      </Suspense>
    </nav>
  );
}

const Drawer = ({ context }: ContextProps) =>
  useTreeShape(context) === "drawer" && <TreeDrawer context={context} />;

export const feature: EditorFeature = {
  commands: [
    {
      id: "tree",
      ...VIEW_COMMAND,
      label: TREE_LABEL,
      search: "tree folders arborescence dossiers",
      icon: FolderTree,
      enabled: ({ info }) => info.project !== null,
      run: toggleTree,
    },
  ],
  slots: { aroundPage: DockedTree, overPage: Drawer },
};
