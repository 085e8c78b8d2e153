import * as Popover from "@radix-ui/react-popover";
import { posToDOMRect } from "@tiptap/core";
import type { Command } from "@tiptap/pm/state";
import { Unlink } from "lucide-react";
import { type SubmitEvent, useMemo, useState } from "react";
import { returnToText } from "../../core/commands/CommandControls";
import { named } from "../../core/commands/catalogue";
import { editing, labelOf } from "../../core/commands/command";
import type { EditorContext } from "../../core/context";
import { completeAddress, removeLink, selectedLink, setLink } from "../../core/editing/links";
import { Choices, useChoices } from "../../ui/Choices";
import { IconButton } from "../../ui/IconButton";
import { instead } from "../../ui/Menu";
import { shortened } from "./addresses";
import { usePlaces } from "./usePlaces";
import { useWords } from "./words";

const ADDRESS = /^([a-z][a-z\d+.-]*:\S|\/|\S+\.\S+$)/i;

export function LinkPopover({ context }: { context: EditorContext }) {
  const words = useWords().link;
  const { view } = context.editor;
  const [href] = useState((): string | undefined => selectedLink(view.state)?.mark.attrs.href);
  const [typed, setTyped] = useState(href ?? "");
  const anchor = useMemo(() => {
    const getBoundingClientRect = () => {
      const { from } = view.state.selection;
      return view.isDestroyed ? new DOMRect() : posToDOMRect(view, from, from);
    };
    return { current: { getBoundingClientRect, contextElement: view.dom } };
  }, [view]);

  function finish(command: Command) {
    context.overlay.set(null);
    editing(command).run(context);
  }

  const query = typed === href ? "" : typed.trim().replace(/^#/, "");
  const places = usePlaces(context, query, (to, name) => finish(setLink(to, name)), typed);
  // Enter takes the first place only for words: an address is meant as it is typed.
  const list = useChoices(places, typed, query && !ADDRESS.test(typed.trim()) ? 0 : -1);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    finish(typed.trim() ? setLink(shortened(completeAddress(typed)), typed.trim()) : removeLink);
  }

  return (
    <Popover.Root open onOpenChange={() => context.overlay.set(null)}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal>
        <Popover.Content
          className="popup link-popover"
          aria-label={words.label}
          align="start"
          sideOffset={6}
          collisionPadding={8}
          onFocusOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={instead(() => returnToText(context))}
        >
          <form onSubmit={submit}>
            <input
              {...list.box}
              className="box"
              aria-label={words.address}
              placeholder={words.hint}
              autoCapitalize="off"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <button type="submit" className="button primary">
              {words.apply}
            </button>
            {href !== undefined &&
              named("removeLink").map((command) => (
                <IconButton
                  key={command.id}
                  icon={Unlink}
                  label={labelOf(command)}
                  onClick={() => finish(removeLink)}
                />
              ))}
          </form>
          <Choices list={list} label={words.hint} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
