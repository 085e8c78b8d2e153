import { FolderTree } from "lucide-react";
import type { ContextProps } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { toggleTree, useTreeShape } from "./treeOpen";

export const TREE_LABEL = bilingual("Documents of the project", "Documents du projet");

export function TreeButton({ context }: ContextProps) {
  return (
    <IconButton
      id="tree-button"
      icon={FolderTree}
      label={useBilingual(TREE_LABEL)}
      aria-expanded={useTreeShape(context) !== null}
      onClick={() => toggleTree(context)}
    />
  );
}
