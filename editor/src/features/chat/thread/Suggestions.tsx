import { joined } from "../../../core/offline/unsent";
import { useBilingual } from "../../../i18n/language";
import type { Conversation } from "../conversation";
import { suggestionWords } from "../strings/suggestions";
import { useStanding } from "../useStanding";

/** What the requests of an empty thread must suit. */
export interface Surroundings {
  isInProject: boolean;
  document?: { isBlank: boolean; hasComments: boolean; mayChange: boolean; mayEdit: boolean };
}

type Request = Exclude<keyof typeof suggestionWords.en, "label">;

const MOST_SHOWN = 3;
/** A model that calls no tools reads neither versions, comments nor a whole project. */
const WITHOUT_TOOLS: Request[] = ["letter", "agenda", "summary", "proofread", "actions"];

function requestsFor({ isInProject, document }: Surroundings): Request[] {
  if (!document) return ["openActions", "week", isInProject ? "projectReport" : "letter"];
  const { isBlank, hasComments, mayChange, mayEdit } = document;
  const wanted: (Request | false)[] = isBlank
    ? [isInProject && "projectReport", "letter", "agenda"]
    : [
        hasComments && (mayChange ? "address" : "comments"),
        "summary",
        mayChange && "proofread",
        isInProject && "compare",
        mayEdit && "changes",
        "actions",
      ];
  return wanted.filter((request) => request !== false);
}

export interface SuggestionsProps {
  conversation: Conversation;
  surroundings: Surroundings;
  onChosen: () => void;
}

/** Shows a few requests. A click puts one in the box, after whatever was typed there. */
export default function Suggestions({ conversation, surroundings, onChosen }: SuggestionsProps) {
  const words = useBilingual(suggestionWords);
  const { text } = conversation.unsent;
  const { hasTools } = useStanding();
  const requests = requestsFor(surroundings)
    .filter((request) => hasTools || WITHOUT_TOOLS.includes(request))
    .slice(0, MOST_SHOWN);
  if (requests.length === 0) return null;
  function choose(request: string) {
    const isTyped = !Object.values(words).includes(text.get());
    text.set(isTyped ? joined(text.get(), request) : request);
    onChosen();
  }
  return (
    <ul className="suggested-requests" aria-label={words.label}>
      {requests.map((request) => (
        <li key={request}>
          <button type="button" className="button small" onClick={() => choose(words[request])}>
            {words[request]}
          </button>
        </li>
      ))}
    </ul>
  );
}
