import { Root, Separator } from "@radix-ui/react-toolbar";
import { isInTable } from "@tiptap/pm/tables";
import { ChevronDown, Ellipsis, GripVertical, Info, Plus, Table, Type } from "lucide-react";
import { Fragment, useCallback, useState } from "react";
import { mayComment } from "../../api/types";
import { isOffered, mayEdit } from "../../core/commands/availability";
import { TABLE_SECTIONS } from "../../core/commands/builtIn/tables";
import {
  CommandButton,
  CommandItems,
  Submenu,
  ToolMenu,
} from "../../core/commands/CommandControls";
import { inGroups, named } from "../../core/commands/catalogue";
import { type Command, labelOf } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import { useEditorState } from "../../core/editing/useEditorState";
import { Slot } from "../../core/registry/Slot";
import { useWords } from "../../core/words";
import { originOf } from "../../features/importing/origin";
import { bilingual } from "../../i18n/bilingual";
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

/** What the menus and the gaps take, in buttons' widths, with icons alone and with names. */
const COMPACT_MENUS = 5.7;
const NAMED_MENUS = 12.5;
/** From this width on, the menus are named. */
const ROOMY = 21;
/** The mode is named only when no button has to fold for it. */
const NAMED_MODE = NAMED_MENUS + BY_NEED.length + 3;

export function Toolbar({ context }: { context: EditorContext }) {
  const words = useWords();
  const { editor, provider } = context;
  const { role } = useStore(provider.standing);
  useStore(provider.history.available);
  const editable = useEditorState(editor, () => mayEdit(context));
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

  const origin = useStore(originOf(context));
  const isRoomy = room >= ROOMY;
  const fitting = Math.max(1, Math.floor(room - (isRoomy ? NAMED_MENUS : COMPACT_MENUS)));
  const shown = editable
    ? BY_NEED.slice(0, fitting)
    : [...(mayComment(role) ? ["comment"] : []), "outline", "find"];
  const buttons = (...ids: string[]) =>
    named(...ids.filter((id) => shown.includes(id))).map((command) => (
      <CommandButton key={command.id} context={context} command={command} />
    ));
  const folded = (commands: Command[]) =>
    commands
      .filter(isOffered)
      .filter(({ id, forReaders }) => !shown.includes(id) && (editable || forReaders));
  const lastItems = (
    <CommandItems
      context={context}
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
            role === "owner" ? "trash" : "leave",
          ),
        ),
      ]}
    />
  );

  const groups = {
    history: buttons("undo", "redo"),
    style: <StyleMenu context={context} isNamed={isRoomy} />,
    marks: buttons("bold", "italic", "underline", "highlight", "link"),
    lists: buttons("bulletList", "orderedList", "taskList"),
    insert: (
      <>
        {buttons("image")}
        <ToolMenu
          context={context}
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
          <CommandItems context={context} sections={[inGroups("insert")]} />
          <Submenu icon={Info} label={words.commands.groups.callout}>
            <CommandItems context={context} sections={[inGroups("callout")]} />
          </Submenu>
        </ToolMenu>
        <ToolMenu context={context} icon={Table} label={words.commands.groups.table}>
          <TableItems context={context} />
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
      <Slot name="toolbar" context={context} hasRoom={room >= NAMED_MODE} />
      <ToolMenu context={context} icon={Ellipsis} label={words.toolbar.more}>
        {editable && (
          <>
            <CommandItems
              context={context}
              sections={[
                folded(inGroups("history")),
                folded(inGroups("mark")).filter(({ id }) => !id.endsWith("Link")),
              ]}
            />
            <Submenu icon={GripVertical} label={words.commands.groups.block}>
              <CommandItems context={context} sections={[inGroups("block")]} />
            </Submenu>
            <MenuSeparator />
          </>
        )}
        {lastItems}
      </ToolMenu>
    </Root>
  );
}

function StyleMenu({ context, isNamed }: { context: EditorContext; isNamed: boolean }) {
  const words = useWords().toolbar;
  const styles = inGroups("style");
  const rank = useEditorState(context.editor, () =>
    styles.findIndex((style) => style.active?.(context)),
  );
  const current = styles[Math.max(0, rank)] as Command;
  const face = isNamed && (
    <>
      <span className="block-type">{labelOf(current)}</span>
      <ChevronDown />
    </>
  );
  return (
    <ToolMenu
      context={context}
      icon={rank > 0 ? current.icon : Type}
      label={words.blockType}
      face={face}
    >
      <CommandItems context={context} sections={[styles, inGroups("list")]} />
    </ToolMenu>
  );
}

const newTable = () =>
  named("table").map((command) => ({
    ...command,
    label: bilingual("Insert a table", "Insérer un tableau"),
  }));

/** Lists a table's commands. Outside a table it offers only to insert one. */
function TableItems({ context }: { context: EditorContext }) {
  return (
    <CommandItems
      context={context}
      sections={isInTable(context.editor.state) ? TABLE_SECTIONS : [newTable()]}
    />
  );
}
