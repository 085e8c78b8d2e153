import { useState } from "react";
import { attachments } from "../../../api/conversations";
import { Loading } from "../../../core/shell/PlainPage";
import { Dialog } from "../../../ui/Dialog";
import { LoadFailure } from "../../../ui/LoadFailure";
import { closeView } from "../../../ui/router";
import { useLoaded } from "../../../ui/useLoaded";
import { useWords } from "../words";

/** Laying out two million characters at once would freeze the page. */
const CHARACTERS_PER_CLICK = 100_000;

const reveal = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: "center" });

/** Shows an attachment's text. `address` is an attachment's id, and perhaps a dot and a quote. */
export default function AttachmentDialog({ address }: { address: string }) {
  const words = useWords().attachments;
  const [id = "", ...rest] = address.split(".");
  const [loaded, reload] = useLoaded(["attachment", id], () => attachments.get(id));
  const found = loaded.state === "ready" ? loaded.value : null;
  return (
    <Dialog title={found?.name ?? words.label} onClose={() => closeView("attachment")}>
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "loading" && <Loading />}
      {found && <Text name={found.name} text={found.markdown} quote={rest.join(".")} />}
    </Dialog>
  );
}

function Text({ name, text, quote }: { name: string; text: string; quote: string }) {
  const { more } = useWords().attachments;
  // The quote is plain text, and Markdown's signs may stand between its words.
  const quoted = quote
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, 30)
    .join("[^\\p{L}\\p{N}]+");
  const match = quoted ? new RegExp(quoted, "u").exec(text) : null;
  const from = match?.index ?? 0;
  const to = from + (match?.[0].length ?? 0);
  const [shown, setShown] = useState(to + CHARACTERS_PER_CLICK);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it
    <section className="attachment-text plain-text" aria-label={name} tabIndex={0}>
      {text.slice(0, from)}
      {match && <mark ref={reveal}>{match[0]}</mark>}
      {text.slice(to, shown)}
      {shown < text.length && (
        <button
          type="button"
          className="button small"
          onClick={() => setShown(shown + CHARACTERS_PER_CLICK)}
        >
          {more}
        </button>
      )}
    </section>
  );
}
