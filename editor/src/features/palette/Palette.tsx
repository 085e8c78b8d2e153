import { Content, Overlay, Portal, Root, Title } from "@radix-ui/react-dialog";
import { Search, TextSearch } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import { COMMANDS, inGroups } from "../../core/commands/catalogue";
import { type Desk, isEnabled, labelOf } from "../../core/commands/command";
import { keyNames } from "../../core/commands/keyNames";
import { searchCommands } from "../../core/commands/searching";
import { hasAccount } from "../../core/shell/account";
import { useWords } from "../../i18n/language";
import { Choices, useChoices } from "../../ui/Choices";
import { navigate } from "../../ui/router";
import { followLink } from "../links/following";
import { usePlaces } from "../links/usePlaces";
import { isSourceShown } from "../source/sourceAddress";

/** What no button shows comes first. */
const OFFERED = [...new Set([...inGroups("view", "document"), ...COMMANDS])].filter(
  ({ id }) => id !== "palette",
);

export function Palette({ desk }: { desk: Desk }) {
  const { commands: words, library } = useWords();
  const { view } = desk.editor;
  const [query, setQuery] = useState("");
  const [origin] = useState(() => document.activeElement as HTMLElement);
  const [possible] = useState(() => OFFERED.filter((command) => isEnabled(command, desk)));

  /** At once, so that the command and the next key find the focus where it was. */
  function close() {
    flushSync(() => desk.overlay.set(null));
    if (origin.isConnected && origin !== view.dom) origin.focus();
    else view.focus();
  }

  const places = usePlaces(desk, query, (href) => {
    close();
    if (isSourceShown()) void navigate(href.replace(/^#/, `${location.pathname}#`));
    else followLink(view, href);
  });
  const commands = searchCommands(possible, query).map((command) => ({
    key: command.id,
    section: query ? words.palette : words.groups[command.group],
    icon: command.icon,
    label: labelOf(command),
    hint: command.keys && keyNames(command.keys),
    choose() {
      close();
      command.run(desk);
    },
  }));
  const found = [...commands, ...places];
  const asked = query.trim();
  const everywhere = {
    key: "everywhere",
    section: library.search,
    icon: TextSearch,
    label: library.searchFor(asked),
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
