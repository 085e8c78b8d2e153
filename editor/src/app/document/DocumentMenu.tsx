import { EllipsisVertical } from "lucide-react";
import { EXPORT_FORMATS } from "../../api/types";
import { CommandItems } from "../../core/commands/CommandControls";
import { named } from "../../core/commands/catalogue";
import { type Desk, isEnabled } from "../../core/commands/command";
import { useWords } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";

const SECTIONS = [
  ["share", "template", "versions"],
  [...EXPORT_FORMATS, "zip"].map((format) => `export-${format}`),
];

/** On a phone it stands for the top bar's buttons, which would leave the title no room. */
export function DocumentMenu({ desk }: { desk: Desk }) {
  const label = useWords().commands.groups.document;
  return (
    <Menu align="end" trigger={<IconButton icon={EllipsisVertical} label={label} data-phone />}>
      <Items desk={desk} />
    </Menu>
  );
}

/** Apart from the menu, so that the commands are asked only as it opens. */
function Items({ desk }: { desk: Desk }) {
  const sections = SECTIONS.map((ids) => named(...ids).filter((each) => isEnabled(each, desk)));
  return <CommandItems desk={desk} sections={sections} />;
}
