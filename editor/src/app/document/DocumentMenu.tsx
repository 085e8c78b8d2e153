import { EllipsisVertical } from "lucide-react";
import { EXPORT_FORMATS } from "../../api/types";
import { isEnabled } from "../../core/commands/availability";
import { CommandItems } from "../../core/commands/CommandControls";
import { named } from "../../core/commands/catalogue";
import type { EditorContext } from "../../core/context";
import { useWords } from "../../core/words";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";

const SECTIONS = [
  ["tree", "rename", "tags"],
  ["share", "template", "versions"],
  [...EXPORT_FORMATS, "zip"].map((format) => `export-${format}`),
];

/** Shows a phone the commands of the top bar's buttons, which would leave the title no room. */
export function DocumentMenu({ context }: { context: EditorContext }) {
  const label = useWords().commands.groups.document;
  return (
    <Menu align="end" trigger={<IconButton icon={EllipsisVertical} label={label} data-phone />}>
      <Items context={context} />
    </Menu>
  );
}

/**
 * Lists the menu's items. It is apart from the menu, so that the commands are asked only as it
 * opens.
 */
function Items({ context }: { context: EditorContext }) {
  const sections = SECTIONS.map((ids) => named(...ids).filter((each) => isEnabled(each, context)));
  return <CommandItems context={context} sections={sections} />;
}
