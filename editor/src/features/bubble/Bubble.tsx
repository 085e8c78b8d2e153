/** The tools that float at the cursor: for selected text, a link, a table or a callout. */

import { Root, Separator } from "@radix-ui/react-toolbar";
import { posToDOMRect } from "@tiptap/core";
import { AllSelection, type EditorState, TextSelection } from "@tiptap/pm/state";
import { Ellipsis, Pencil, Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { TABLE_SECTIONS } from "../../core/commands/builtIn/tables";
import {
  CommandButton,
  CommandItems,
  keepFocus,
  ToolMenu,
} from "../../core/commands/CommandControls";
import { inGroups, named } from "../../core/commands/catalogue";
import { type Desk, isEnabled, mayEdit } from "../../core/commands/command";
import { enclosing } from "../../core/editing/blocks";
import { selectedLink } from "../../core/editing/links";
import { useEditorState } from "../../core/editing/useEditorState";
import { useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import { Floating } from "../../ui/Floating";
import { slashKey } from "../slash/slashQuery";

const CALLOUT_LABEL_HEIGHT = 32;
/** A callout wider than this has room for its tools beside its label. */
const ROOM_BESIDE_LABEL = 420;

/** A phone puts its own menu above a selection. */
const isTouched = () => matchMedia("(pointer: coarse)").matches;

function subjectOf(state: EditorState) {
  const { selection } = state;
  const { from, to, empty, $from } = selection;
  if (slashKey.getState(state)) return null;
  if (!empty && (selection instanceof TextSelection || selection instanceof AllSelection)) {
    return $from.parent.type.spec.code ? null : ({ kind: "text", from, to } as const);
  }
  const link = empty && selectedLink(state);
  // At its edge the cursor is only passing, or typing on.
  if (link && link.from < from && from < link.to) {
    return {
      kind: "link",
      from: link.from,
      to: link.to,
      href: link.mark.attrs.href as string,
    } as const;
  }
  const box = enclosing(state, "table", "callout");
  return box ? { kind: box.node.type.name as "table" | "callout", from: box.pos } : null;
}

/** Whether the person is in the text or in these tools, and is not dragging a selection out. */
function useAttention({ editor: { view } }: Desk): boolean {
  const [isWithin, setIsWithin] = useState(() => view.hasFocus());
  const [isSelecting, setIsSelecting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const look = () => {
      const focused = document.activeElement;
      const isInOwnMenu = document.querySelector(".floating [aria-expanded=true]");
      setIsWithin(focused === view.dom || !!focused?.closest(".floating") || !!isInOwnMenu);
    };
    addEventListener("focusin", look, { signal });
    addEventListener("focusout", () => setTimeout(() => signal.aborted || look()), { signal });
    view.dom.addEventListener("mousedown", ({ button }) => setIsSelecting(button === 0), {
      signal,
    });
    for (const end of ["mouseup", "dragend", "keydown"])
      addEventListener(end, () => setIsSelecting(false), { signal });
    return () => listening.abort();
  }, [view]);
  return isWithin && !isSelecting;
}

export function Bubble({ desk }: { desk: Desk }) {
  const words = useWords();
  const { editor } = desk;
  const { view } = editor;
  const subject = useEditorState(editor, () => mayEdit(desk) && subjectOf(editor.state));
  if (!useAttention(desk) || !subject) return null;

  const buttons = (...ids: string[]) =>
    named(...ids).map((command) => (
      <CommandButton key={command.id} desk={desk} command={command} />
    ));
  const bar = (label: string, tools: ReactNode) => (
    <Root
      className="bubble"
      aria-label={label}
      onKeyDown={({ key, defaultPrevented }) =>
        key === "Escape" && !defaultPrevented && view.focus()
      }
    >
      {tools}
    </Root>
  );

  if (subject.kind === "text" || subject.kind === "link") {
    const below = subject.kind === "link" || isTouched();
    return (
      <Floating
        key={subject.kind}
        view={view}
        placement={below ? "bottom" : "top"}
        anchor={() => posToDOMRect(view, subject.from, subject.to)}
      >
        {subject.kind === "text"
          ? bar(
              words.toolbar.selection,
              <>
                <Asking desk={desk} />
                {buttons("bold", "italic")}
                <span className="if-room">{buttons("underline", "strike", "code")}</span>
                {buttons("highlight", "link", "comment")}
              </>,
            )
          : bar(words.link.label, <LinkTools desk={desk} href={subject.href} />)}
      </Floating>
    );
  }
  const [{ from }, isCallout] = [subject, subject.kind === "callout"];
  function box() {
    const shown = view.nodeDOM(from);
    const rect = shown instanceof Element ? shown.getBoundingClientRect() : new DOMRect();
    if (isCallout && rect.width > ROOM_BESIDE_LABEL) rect.y += CALLOUT_LABEL_HEIGHT;
    return rect;
  }
  return (
    <Floating key={subject.kind} view={view} placement="top-end" anchor={box} slides>
      {subject.kind === "table"
        ? bar(words.commands.groups.table, <TableTools desk={desk} />)
        : bar(words.toolbar.calloutKind, buttons(...inGroups("callout").map(({ id }) => id)))}
    </Floating>
  );
}

function Asking({ desk }: { desk: Desk }) {
  const words = useWords().toolbar;
  const [first, ...others] = inGroups("chat");
  useStore(desk.conversation.thread);
  return (
    <>
      {first && <CommandButton desk={desk} command={first} labelled />}
      <ToolMenu desk={desk} icon={Sparkles} label={words.ask}>
        <CommandItems desk={desk} sections={[others]} />
      </ToolMenu>
      <Separator />
    </>
  );
}

function LinkTools({ desk, href }: { desk: Desk; href: string }) {
  const { edit } = useWords().link;
  const editing = named("link").map((link) => ({
    ...link,
    icon: Pencil,
    label: { en: edit, fr: edit },
    active: undefined,
  }));
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the text */}
      <span className="link-address" title={href} onMouseDown={keepFocus}>
        {href}
      </span>
      {[...named("followLink"), ...editing, ...named("removeLink")].map((command) => (
        <CommandButton key={command.id} desk={desk} command={command} />
      ))}
    </>
  );
}

function TableTools({ desk }: { desk: Desk }) {
  const words = useWords().toolbar;
  const possible = useEditorState(desk.editor, () =>
    named("merge", "split")
      .filter((each) => isEnabled(each, desk))
      .map(({ id }) => id),
  );
  return (
    <>
      {named(
        ...possible,
        "rowBelow",
        "columnAfter",
        "align-left",
        "align-center",
        "align-right",
      ).map((command) => (
        <CommandButton key={command.id} desk={desk} command={command} />
      ))}
      <ToolMenu desk={desk} icon={Ellipsis} label={words.tableOptions}>
        <CommandItems desk={desk} sections={TABLE_SECTIONS} />
      </ToolMenu>
    </>
  );
}
