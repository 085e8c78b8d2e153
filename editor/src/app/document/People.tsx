import { useCallback, useSyncExternalStore } from "react";
import type { Awareness } from "y-protocols/awareness";
import { safeColour } from "../../core/collaboration/collaboration";
import { useWords } from "../../core/words";
import type { Person } from "../../sync/protocol";
import { Avatar } from "../../ui/Avatar";

const MOST_SHOWN = 4;

/**
 * Lists each other person once, however many tabs they have. The list is JSON, which React can
 * compare.
 */
function others(awareness: Awareness): string {
  const people = new Set<string>();
  for (const [client, { user }] of awareness.getStates()) {
    if (client !== awareness.clientID && user) people.add(JSON.stringify(user));
  }
  return `[${[...people].join()}]`;
}

export function People({ awareness }: { awareness: Awareness }) {
  const words = useWords();
  const subscribe = useCallback(
    (listener: () => void) => {
      awareness.on("change", listener);
      return () => awareness.off("change", listener);
    },
    [awareness],
  );
  const present: Person[] = JSON.parse(useSyncExternalStore(subscribe, () => others(awareness)));
  const people = present.map((each) => ({ ...each, name: each.name || words.account.guest }));
  const rest = people.slice(MOST_SHOWN);
  return (
    <ul className="people" aria-label={words.page.present}>
      {people.slice(0, MOST_SHOWN).map(({ name, color }) => (
        <li key={name + color} title={name}>
          <Avatar name={name} color={safeColour(color)} />
          <span className="unseen">{name}</span>
        </li>
      ))}
      {rest.length > 0 && (
        <li className="avatar" title={rest.map((person) => person.name).join(", ")}>
          +{rest.length}
        </li>
      )}
    </ul>
  );
}
