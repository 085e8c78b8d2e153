import { Languages } from "lucide-react";
import type { Turn } from "../../../api/types";
import { LANGUAGES, useWords } from "../../../i18n/language";
import { Menu, MenuItem } from "../../../ui/Menu";

const ACTIONS = ["correct", "shorten", "rephrase"] as const;

interface Props {
  disabled: boolean;
  onAsk: (turn: Turn) => void;
  refocus: () => void;
}

/** What people most often want done to a selection, in one click. */
export function ReadyActions({ disabled, onAsk, refocus }: Props) {
  const words = useWords().chat;
  const look = { type: "button", className: "button small", disabled } as const;
  return (
    <div className="ready-actions">
      {ACTIONS.map((action) => (
        <button
          key={action}
          {...look}
          onClick={() => onAsk({ message: words.actions[action], action })}
        >
          {words.actions[action]}
        </button>
      ))}
      <Menu trigger={<button {...look}>{words.actions.translate}</button>} refocus={refocus}>
        {LANGUAGES.map((language) => {
          const message = words.translateInto[language];
          return (
            <MenuItem
              key={language}
              icon={Languages}
              label={message}
              onSelect={() => onAsk({ message, action: "translate", language })}
            />
          );
        })}
      </Menu>
    </div>
  );
}
