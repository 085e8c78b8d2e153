/** The tools that float at the cursor: for selected text, a link, a table or a callout. */

import { Root, Separator } from "@radix-ui/react-toolbar";
import { posToDOMRect } from "@tiptap/core";
import { AllSelection, type EditorState, TextSelection } from "@tiptap/pm/state";
import { Ellipsis, Pencil, Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { isEnabled, mayEdit } from "../../core/commands/availability";
import { TABLE_SECTIONS } from "../../core/commands/builtIn/tables";
import {
  CommandButton,
  CommandItems,
  keepFocus,
  ToolMenu,
} from "../../core/commands/CommandControls";
import { inGroups, named } from "../../core/commands/catalogue";
import type { EditorContext } from "../../core/context";
import { enclosing } from "../../core/editing/blocks";
import { selectedLink } from "../../core/editing/links";
import { useEditorState } from "../../core/editing/useEditorState";
import { Floating } from "../../ui/Floating";
import { useLinkName } from "../links/useLinkName";
import { useWords } from "../links/words";
import { slashKey } from "../slash/slashQuery";

const CALLOUT_LABEL_HEIGHT = 32;
/** A callout wider than this has room for its tools beside its label. */
const ROOM_BESIDE_LABEL = 420;

/** Says whether the screen is touched. A phone puts its own menu above a selection. */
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

/**
 * Says whether the person is in the text or in these tools, and is not dragging a selection out.
 */
function useAttention({ editor: { view } }: EditorContext): boolean {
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

export function Bubble({ context }: { context: EditorContext }) {
  const words = useWords();
  const { editor } = context;
  const { view } = editor;
  const subject = useEditorState(editor, () => mayEdit(context) && subjectOf(editor.state));
  if (!useAttention(context) || !subject) return null;

  const buttons = (...ids: string[]) =>
    named(...ids).map((command) => (
      <CommandButton key={command.id} context={context} command={command} />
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
                <Asking context={context} />
                {buttons("bold", "italic")}
                <span className="if-room">{buttons("underline", "strike", "code")}</span>
                {buttons("highlight", "link", "comment")}
              </>,
            )
          : bar(words.link.label, <LinkTools context={context} href={subject.href} />)}
      </Floating>
    );
  }
  const { from } = subject;
  const isCallout = subject.kind === "callout";
  function box() {
    const shown = view.nodeDOM(from);
    const rect = shown instanceof Element ? shown.getBoundingClientRect() : new DOMRect();
    if (isCallout && rect.width > ROOM_BESIDE_LABEL) rect.y += CALLOUT_LABEL_HEIGHT;
    return rect;
  }
  return (
    <Floating key={subject.kind} view={view} placement="top-end" anchor={box} slides>
      {subject.kind === "table"
        ? bar(words.commands.groups.table, <TableTools context={context} />)
        : bar(words.toolbar.calloutKind, buttons(...inGroups("callout").map(({ id }) => id)))}
    </Floating>
  );
}

function Asking({ context }: { context: EditorContext }) {
  const words = useWords().toolbar;
  const [first, ...others] = inGroups("chat");
  return (
    <>
      {first && <CommandButton context={context} command={first} labelled />}
      <ToolMenu context={context} icon={Sparkles} label={words.ask}>
        <CommandItems context={context} sections={[others]} />
      </ToolMenu>
      <Separator />
    </>
  );
}

function LinkTools({ context, href }: { context: EditorContext; href: string }) {
  const { edit } = useWords().link;
  const name = useLinkName(href);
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
        {name}
      </span>
      {[...named("followLink"), ...editing, ...named("removeLink")].map((command) => (
        <CommandButton key={command.id} context={context} command={command} />
      ))}
    </>
  );
}

function TableTools({ context }: { context: EditorContext }) {
  const words = useWords().toolbar;
  const possible = useEditorState(context.editor, () =>
    named("merge", "split")
      .filter((each) => isEnabled(each, context))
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
        <CommandButton key={command.id} context={context} command={command} />
      ))}
      <ToolMenu context={context} icon={Ellipsis} label={words.tableOptions}>
        <CommandItems context={context} sections={TABLE_SECTIONS} />
      </ToolMenu>
    </>
  );
}
