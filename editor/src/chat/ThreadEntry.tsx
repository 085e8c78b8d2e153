import { lazy, Suspense } from "react";
import type { ChatMessage } from "../api/types";
import { explainFailure } from "../i18n/explain";
import { useWords } from "../i18n/language";
import type { Provider } from "../sync/provider";
import { ErrorText } from "../ui/useAction";
import { EditCard } from "./EditCard";

const PlainText = ({ text }: { text: string }) => <p className="plain-text">{text}</p>;

// If the script cannot be fetched, the answer still shows, and the open document is unharmed.
const Answer = lazy(() => import("./Answer").catch(() => ({ default: PlainText })));

export function ThreadEntry({ message, provider }: { message: ChatMessage; provider: Provider }) {
  const words = useWords().chat;
  const { role, text, quote, edit, error, status } = message;
  if (role === "user") {
    return (
      <article className="question">
        {quote && <blockquote>{quote}</blockquote>}
        <PlainText text={text} />
      </article>
    );
  }
  return (
    <article className="answer">
      {text && (
        <Suspense fallback={<PlainText text={text} />}>
          <Answer text={text} />
        </Suspense>
      )}
      {edit && <EditCard edit={edit} provider={provider} />}
      {error && <ErrorText>{explainFailure(error)}</ErrorText>}
      {status === "stopped" && <p className="quiet">{words.stopped}</p>}
      {status === "streaming" && <p className="quiet working">{words.working}</p>}
    </article>
  );
}
