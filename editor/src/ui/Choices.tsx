/** A list that is chosen from while the focus stays where the typing is. */

import type { LucideIcon } from "lucide-react";
import { useId, useState } from "react";

export interface Choice {
  key: string;
  section?: string;
  icon: LucideIcon;
  label: string;
  hint?: string;
  choose: () => void;
}

type KeyPress = Pick<KeyboardEvent, "key" | "preventDefault">;

/**
 * Follows which choice of a list is the current one. `first` is the choice that each new query
 * starts on: -1 for none.
 */
export function useChoices(choices: Choice[], query: string, first = 0) {
  const id = useId();
  const [moved, setMoved] = useState({ query, rank: first });
  if (moved.query !== query) setMoved({ query, rank: first });
  const rank = Math.min(moved.rank, choices.length - 1);
  const point = (to: number) => setMoved({ query, rank: to });

  function onKeyDown(event: KeyPress) {
    const { length } = choices;
    if (length === 0) return;
    if (event.key === "ArrowDown") point((rank + 1) % length);
    else if (event.key === "ArrowUp") point((Math.max(rank, 0) + length - 1) % length);
    else if (event.key === "Enter" && rank >= 0) choices[rank]?.choose();
    else return;
    event.preventDefault();
  }

  const activeId = rank < 0 ? undefined : `${id}-${rank}`;
  const isOpen = choices.length > 0;
  const box = {
    role: "combobox",
    autoComplete: "off",
    spellCheck: false,
    "aria-autocomplete": "list",
    "aria-expanded": isOpen,
    "aria-controls": isOpen ? id : undefined,
    "aria-activedescendant": activeId,
    onKeyDown,
  } as const;
  return { id, choices, rank, point, box };
}

const reveal = (option: HTMLElement | null) => {
  const list = option?.closest<HTMLElement>(".choices");
  if (!option || !list) return;
  // `scrollIntoView` would also move the page under a list that is not placed yet.
  const top = option.offsetTop;
  const height = option.offsetHeight;
  list.scrollTop = Math.max(
    Math.min(list.scrollTop, top - height),
    top + height + 4 - list.clientHeight,
  );
};

interface Props {
  list: ReturnType<typeof useChoices>;
  label: string;
  /** No combobox stands for the list, so assistive tools must be able to focus it. */
  isInText?: boolean;
}

export function Choices({ list, label, isInText }: Props) {
  const { id, choices, rank, point } = list;
  if (choices.length === 0) return null;
  return (
    <div
      id={id}
      className="choices"
      role="listbox"
      aria-label={label}
      tabIndex={isInText ? 0 : -1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.flatMap(({ key, section, icon: Icon, label, hint, choose }, at) => [
        section && section !== choices[at - 1]?.section && (
          <div key={`before ${key}`} className="menu-label" aria-hidden>
            {section}
          </div>
        ),
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the keys go to the box that has the focus
        <div
          key={key}
          id={`${id}-${at}`}
          ref={at === rank ? reveal : undefined}
          className="menu-item"
          role="option"
          aria-selected={at === rank}
          data-highlighted={at === rank || undefined}
          onMouseMove={() => at !== rank && point(at)}
          onClick={choose}
        >
          <Icon />
          <span>{label}</span>
          {hint && (
            <kbd className="trailing" aria-hidden>
              {hint}
            </kbd>
          )}
        </div>,
      ])}
    </div>
  );
}
