import { posToDOMRect } from "@tiptap/core";
import { useLayoutEffect } from "react";
import { isEnabled } from "../../core/commands/availability";
import { inGroups, named } from "../../core/commands/catalogue";
import { type Command, inOneStep, labelOf } from "../../core/commands/command";
import { searchCommands } from "../../core/commands/searching";
import type { EditorContext } from "../../core/context";
import { useEditorState } from "../../core/editing/useEditorState";
import { useWords } from "../../core/words";
import { Choices, useChoices } from "../../ui/Choices";
import { Floating } from "../../ui/Floating";
import { type SlashQuery, slashKey } from "./slashQuery";

/** Offered only when asked for by name. */
const RARE = /^heading[456]$/;

export function SlashMenu({ context }: { context: EditorContext }) {
  const { editor } = context;
  const query = useEditorState(editor, () => editor.isFocused && slashKey.getState(editor.state));
  return query && <Offers context={context} query={query} />;
}

function Offers({ context, query: { from, text } }: { context: EditorContext; query: SlashQuery }) {
  const words = useWords().commands;
  const { view } = context.editor;
  const offered = text
    ? searchCommands([...inGroups("style", "list", "insert", "callout"), ...named("link")], text)
    : inGroups("style", "list", "insert", "callout").filter(({ id }) => !RARE.test(id));

  function choose(command: Command) {
    inOneStep(context, () => {
      view.dispatch(view.state.tr.delete(from, view.state.selection.from));
      command.run(context);
    });
  }

  const list = useChoices(
    offered
      .filter((command) => isEnabled(command, context))
      .map((command) => ({
        key: command.id,
        section: text ? undefined : words.groups[command.group],
        icon: command.icon,
        label: labelOf(command),
        hint: command.typed,
        choose: () => choose(command),
      })),
    text,
  );
  const activeId = list.box["aria-activedescendant"];

  useLayoutEffect(() => {
    if (!activeId) return;
    const page = view.dom;
    function onKey(event: KeyboardEvent) {
      if (event.isComposing || event.shiftKey || event.altKey) return;
      const preventDefault = () => event.preventDefault();
      if (event.key !== "Escape")
        return list.box.onKeyDown({
          key: event.key === "Tab" ? "Enter" : event.key,
          preventDefault,
        });
      preventDefault();
      view.dispatch(view.state.tr.setMeta(slashKey, "close"));
    }
    // The editor leaves alone a key that has been taken on its way down.
    page.addEventListener("keydown", onKey, true);
    page.setAttribute("aria-controls", list.id);
    page.setAttribute("aria-activedescendant", activeId);
    return () => {
      page.removeEventListener("keydown", onKey, true);
      page.removeAttribute("aria-controls");
      page.removeAttribute("aria-activedescendant");
    };
  });

  return (
    activeId && (
      <Floating view={view} placement="bottom-start" anchor={() => posToDOMRect(view, from, from)}>
        <Choices list={list} label={words.palette} isInText />
      </Floating>
    )
  );
}
