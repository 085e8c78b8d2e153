import { Root, Separator } from "@radix-ui/react-toolbar";
import { isInTable } from "@tiptap/pm/tables";
import { ChevronDown, Ellipsis, GripVertical, Info, Plus, Table, Type } from "lucide-react";
import { Fragment, useCallback, useState } from "react";
import { mayComment } from "../../api/types";
import { TABLE_SECTIONS } from "../../core/commands/builtIn/tables";
import {
  CommandButton,
  CommandItems,
  Submenu,
  ToolMenu,
} from "../../core/commands/CommandControls";
import { inGroups, named } from "../../core/commands/catalogue";
import { type Command, type Desk, isOffered, labelOf, mayEdit } from "../../core/commands/command";
import { useEditorState } from "../../core/editing/useEditorState";
import { ModeMenu } from "../../features/suggesting/ModeControls";
import { bilingual } from "../../i18n/bilingual";
import { useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import { MenuSeparator } from "../../ui/Menu";

/** The buttons, from the last to fold into the menu to the first. */
const BY_NEED = [
  "undo",
  "bold",
  "italic",
  "bulletList",
  "link",
  "comment",
  "redo",
  "outline",
  "find",
  "orderedList",
  "image",
  "underline",
  "taskList",
  "highlight",
];

/** In buttons' widths: what the menus and the gaps take, and from where the menus are named. */
const [COMPACT_MENUS, NAMED_MENUS, ROOMY] = [5.7, 12.5, 21];
/** The mode is named only when no button has to fold for it. */
const NAMED_MODE = NAMED_MENUS + BY_NEED.length + 3;

export function Toolbar({ desk }: { desk: Desk }) {
  const words = useWords();
  const { editor, provider } = desk;
  const { role } = useStore(provider.standing);
  useStore(provider.history.available);
  useStore(desk.outlineOpen);
  const editable = useEditorState(editor, () => mayEdit(desk));
  const [room, setRoom] = useState(Infinity);
  const measure = useCallback((bar: HTMLDivElement) => {
    const tell = () => {
      const button = bar.querySelector<HTMLElement>(".icon-button")?.offsetWidth;
      if (button) setRoom(Math.floor((10 * bar.clientWidth) / button) / 10);
    };
    const observer = new ResizeObserver(tell);
    observer.observe(bar);
    tell();
    return () => observer.disconnect();
  }, []);

  const origin = useStore(desk.origin);
  const isRoomy = room >= ROOMY;
  const fitting = Math.max(1, Math.floor(room - (isRoomy ? NAMED_MENUS : COMPACT_MENUS)));
  const shown = editable
    ? BY_NEED.slice(0, fitting)
    : [...(mayComment(role) ? ["comment"] : []), "outline", "find"];
  const buttons = (...ids: string[]) =>
    named(...ids.filter((id) => shown.includes(id))).map((command) => (
      <CommandButton key={command.id} desk={desk} command={command} />
    ));
  const folded = (commands: Command[]) =>
    commands
      .filter(isOffered)
      .filter(({ id, forReaders }) => !shown.includes(id) && (editable || forReaders));
  const lastItems = (
    <CommandItems
      desk={desk}
      sections={[
        folded([
          ...(editable ? named("comment") : []),
          ...inGroups("view"),
          ...named("source", "palette", "shortcuts"),
        ]),
        folded(
          named(
            "versions",
            ...(origin ? ["origin"] : []),
            "copy-document",
            desk.info.role === "owner" ? "trash" : "leave",
          ),
        ),
      ]}
    />
  );

  const groups = {
    history: buttons("undo", "redo"),
    style: <StyleMenu desk={desk} isNamed={isRoomy} />,
    marks: buttons("bold", "italic", "underline", "highlight", "link"),
    lists: buttons("bulletList", "orderedList", "taskList"),
    insert: (
      <>
        {buttons("image")}
        <ToolMenu
          desk={desk}
          icon={Plus}
          label={words.commands.groups.insert}
          face={
            isRoomy && (
              <>
                <Plus />
                {words.commands.groups.insert}
              </>
            )
          }
        >
          <CommandItems desk={desk} sections={[inGroups("insert")]} />
          <Submenu icon={Info} label={words.commands.groups.callout}>
            <CommandItems desk={desk} sections={[inGroups("callout")]} />
          </Submenu>
        </ToolMenu>
        <ToolMenu desk={desk} icon={Table} label={words.commands.groups.table}>
          <TableItems desk={desk} />
        </ToolMenu>
      </>
    ),
  };

  return (
    <Root
      className="toolbar"
      ref={measure}
      aria-label={words.toolbar.label}
      data-roomy={isRoomy || undefined}
      onKeyDown={({ key, defaultPrevented }) =>
        key === "Escape" && !defaultPrevented && editor.view.focus()
      }
    >
      {editable &&
        Object.entries(groups).map(([name, tools]) => (
          <Fragment key={name}>
            {tools}
            {isRoomy && <Separator />}
          </Fragment>
        ))}
      {buttons("comment", "outline", "find")}
      {mayComment(role) && <ModeMenu desk={desk} isNamed={room >= NAMED_MODE} />}
      <ToolMenu desk={desk} icon={Ellipsis} label={words.toolbar.more}>
        {editable && (
          <>
            <CommandItems
              desk={desk}
              sections={[
                folded(inGroups("history")),
                folded(inGroups("mark")).filter(({ id }) => !id.endsWith("Link")),
              ]}
            />
            <Submenu icon={GripVertical} label={words.commands.groups.block}>
              <CommandItems desk={desk} sections={[inGroups("block")]} />
            </Submenu>
            <MenuSeparator />
          </>
        )}
        {lastItems}
      </ToolMenu>
    </Root>
  );
}

function StyleMenu({ desk, isNamed }: { desk: Desk; isNamed: boolean }) {
  const words = useWords().toolbar;
  const styles = inGroups("style");
  const rank = useEditorState(desk.editor, () => styles.findIndex((style) => style.active?.(desk)));
  const current = styles[Math.max(0, rank)] as Command;
  const face = isNamed && (
    <>
      <span className="block-type">{labelOf(current)}</span>
      <ChevronDown />
    </>
  );
  return (
    <ToolMenu desk={desk} icon={rank > 0 ? current.icon : Type} label={words.blockType} face={face}>
      <CommandItems desk={desk} sections={[styles, inGroups("list")]} />
    </ToolMenu>
  );
}

const NEW_TABLE = named("table").map((command) => ({
  ...command,
  label: bilingual("Insert a table", "Insérer un tableau"),
}));

/** Outside a table there is one thing to do, and the rest stays out of sight. */
function TableItems({ desk }: { desk: Desk }) {
  return (
    <CommandItems
      desk={desk}
      sections={isInTable(desk.editor.state) ? TABLE_SECTIONS : [NEW_TABLE]}
    />
  );
}
