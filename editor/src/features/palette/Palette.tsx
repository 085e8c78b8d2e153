import { Content, Overlay, Portal, Root, Title } from "@radix-ui/react-dialog";
import { Search, TextSearch } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import { hasAccount } from "../../core/account/account";
import { isEnabled } from "../../core/commands/availability";
import { allCommands, inGroups } from "../../core/commands/catalogue";
import { labelOf } from "../../core/commands/command";
import { keyNames } from "../../core/commands/keyNames";
import { searchCommands } from "../../core/commands/searching";
import type { EditorContext } from "../../core/context";
import { Choices, useChoices } from "../../ui/Choices";
import { navigate } from "../../ui/router";
import { followLink } from "../links/following";
import { usePlaces } from "../links/usePlaces";
import { isSourceShown } from "../source/sourceAddress";
import { useWords } from "./words";

/** Lists what the palette offers. The commands that no button shows come first. */
function offeredCommands() {
  const commands = new Set([...inGroups("view", "document"), ...allCommands()]);
  return [...commands].filter(({ id }) => id !== "palette");
}

export function Palette({ context }: { context: EditorContext }) {
  const { commands: words, everywhere: searchAll } = useWords();
  const { view } = context.editor;
  const [query, setQuery] = useState("");
  const [origin] = useState(() => document.activeElement as HTMLElement);
  const [possible] = useState(() =>
    offeredCommands().filter((command) => isEnabled(command, context)),
  );

  /**
   * Closes the palette at once, so that the command and the next key find the focus where it was.
   */
  function close() {
    flushSync(() => context.overlay.set(null));
    if (origin.isConnected && origin !== view.dom) origin.focus();
    else view.focus();
  }

  const places = usePlaces(context, query, (href) => {
    close();
    if (isSourceShown()) void navigate(href.replace(/^#/, `${location.pathname}#`));
    else followLink(context, view, href);
  });
  const commands = searchCommands(possible, query).map((command) => ({
    key: command.id,
    section: query ? words.palette : words.groups[command.group],
    icon: command.icon,
    label: labelOf(command),
    hint: command.keys && keyNames(command.keys),
    choose() {
      close();
      command.run(context);
    },
  }));
  const found = [...commands, ...places];
  const asked = query.trim();
  const everywhere = {
    key: "everywhere",
    section: searchAll.search,
    icon: TextSearch,
    label: searchAll.searchFor(asked),
    choose() {
      close();
      void navigate(`/?q=${encodeURIComponent(asked)}`);
    },
  };
  const list = useChoices(asked && hasAccount() ? [...found, everywhere] : found, query);

  return (
    <Root open onOpenChange={close}>
      <Portal>
        <Overlay className="veil" />
        <Content
          className="popup dialog palette"
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <Title className="unseen">{words.palette}</Title>
          <label>
            <Search />
            <input
              {...list.box}
              aria-label={words.search}
              placeholder={words.search}
              value={query}
              onChange={({ target }) => setQuery(target.value)}
            />
          </label>
          <Choices list={list} label={words.palette} />
          <p className="quiet" aria-live="polite">
            {found.length === 0 && words.nothing}
          </p>
        </Content>
      </Portal>
    </Root>
  );
}
