import { Languages } from "lucide-react";
import type { Turn } from "../../../api/types";
import { language as chosenLanguage, LANGUAGES } from "../../../i18n/language";
import { useStore } from "../../../state/store";
import { Menu, MenuItem } from "../../../ui/Menu";
import { ACTION_LABELS, TRANSLATION_LABELS } from "../actionLabels";

const ACTIONS = ["correct", "shorten", "rephrase"] as const;

interface Props {
  disabled: boolean;
  onAsk: (turn: Turn) => void;
  refocus: () => void;
}

/** Shows what people most often want done to a selection, in one click. */
export function ReadyActions({ disabled, onAsk, refocus }: Props) {
  const reading = useStore(chosenLanguage);
  const look = { type: "button", className: "button small", disabled } as const;
  return (
    <div className="ready-actions">
      {ACTIONS.map((action) => (
        <button
          key={action}
          {...look}
          onClick={() => onAsk({ message: ACTION_LABELS[action][reading], action })}
        >
          {ACTION_LABELS[action][reading]}
        </button>
      ))}
      <Menu
        trigger={<button {...look}>{ACTION_LABELS.translate[reading]}</button>}
        refocus={refocus}
      >
        {LANGUAGES.map((language) => {
          const message = TRANSLATION_LABELS[language][reading];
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
