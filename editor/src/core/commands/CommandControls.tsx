/** A command as a toolbar's button, or as a menu's item. */

import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Button } from "@radix-ui/react-toolbar";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Store, useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuSeparator } from "../../ui/Menu";
import type { EditorContext } from "../context";
import { useEditorState } from "../editing/useEditorState";
import { useWords } from "../words";
import { isEnabled } from "./availability";
import { type Command, labelOf } from "./command";
import { keyNames } from "./keyNames";

interface Props {
  context: EditorContext;
  command: Command;
}

const UNCHANGING = new Store<unknown>(null);

/** Follows whether a command is enabled and active, and the language of its label. */
function useStanding({ context, command }: Props) {
  useWords();
  useStore(command.watches?.(context) ?? UNCHANGING);
  return useEditorState(context.editor, () => ({
    enabled: isEnabled(command, context),
    active: command.active?.(context),
  }));
}

/** Makes a press on a tool leave the focus, the selection and a phone's keyboard where they are. */
export const keepFocus = (event: { preventDefault(): void }) => event.preventDefault();

export function CommandButton({ context, command, labelled }: Props & { labelled?: boolean }) {
  const { enabled, active } = useStanding({ context, command });
  const label = labelOf(command);
  const behaviour = {
    "aria-pressed": active,
    onMouseDown: keepFocus,
    onClick: () => command.run(context),
  };
  const title = command.keys ? `${label} (${keyNames(command.keys)})` : label;
  return (
    <Button asChild disabled={!enabled}>
      {labelled ? (
        <button type="button" className="text-tool" {...behaviour}>
          <command.icon />
          {label}
        </button>
      ) : (
        <IconButton icon={command.icon} label={label} title={title} {...behaviour} />
      )}
    </Button>
  );
}

function CommandItem({ context, command }: Props) {
  const { enabled, active } = useStanding({ context, command });
  const shared = {
    className: "menu-item",
    disabled: !enabled,
    onSelect: () => command.run(context),
  };
  const content = (
    <>
      <command.icon />
      <span>{labelOf(command)}</span>
      {active ? (
        <Check className="trailing" />
      ) : (
        command.keys && (
          <kbd className="trailing" aria-hidden>
            {keyNames(command.keys)}
          </kbd>
        )
      )}
    </>
  );
  if (active === undefined) return <Dropdown.Item {...shared}>{content}</Dropdown.Item>;
  return (
    <Dropdown.CheckboxItem {...shared} checked={active}>
      {content}
    </Dropdown.CheckboxItem>
  );
}

/** Shows commands as the items of a menu, with a line between sections. */
export function CommandItems({
  context,
  sections,
}: {
  context: EditorContext;
  sections: Command[][];
}) {
  return sections
    .filter((section) => section.length > 0)
    .flatMap((section, rank) => [
      rank > 0 && <MenuSeparator key={`before ${section[0]?.id}`} />,
      ...section.map((command) => (
        <CommandItem key={command.id} context={context} command={command} />
      )),
    ]);
}

/** Shows an item whose own items unfold in place, since a phone has no room beside a menu. */
export function Submenu({
  icon: Icon,
  label,
  children,
}: {
  icon: LucideIcon;
  label: string;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Dropdown.Item
        className="menu-item"
        aria-expanded={open}
        onSelect={(event) => {
          event.preventDefault();
          setOpen(!open);
        }}
        onKeyDown={({ key }) => /^Arrow(Left|Right)$/.test(key) && setOpen(key === "ArrowRight")}
      >
        <Icon />
        <span>{label}</span>
        <ChevronRight className="trailing" />
      </Dropdown.Item>
      {open && (
        <Dropdown.Group className="submenu" aria-label={label}>
          {children}
        </Dropdown.Group>
      )}
    </>
  );
}

/** Gives the focus back to the text, unless a command has given it to something else. */
export function returnToText({ editor }: EditorContext): void {
  if (document.activeElement === document.body && !editor.isDestroyed) editor.view.focus();
}

interface MenuProps {
  context: EditorContext;
  label: string;
  icon: LucideIcon;
  /** What the button shows instead of its icon alone. */
  face?: ReactNode;
  children: ReactNode;
}

export function ToolMenu({ context, label, icon, face, children }: MenuProps) {
  const trigger = (
    <Button asChild>
      {face ? (
        <button type="button" className="text-tool" title={label}>
          {face}
        </button>
      ) : (
        <IconButton icon={icon} label={label} />
      )}
    </Button>
  );
  return (
    <Menu trigger={trigger} refocus={() => returnToText(context)}>
      {children}
    </Menu>
  );
}
