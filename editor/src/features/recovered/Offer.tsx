import { useState } from "react";
import { type Recovered, recoveredTexts } from "../../api/recovered";
import type { EditorContext } from "../../core/context";
import { insertBelow } from "../../core/editing/insertBelow";
import { useStore } from "../../state/store";
import { notifyDone, notifyError } from "../../ui/notices";
import { useWords } from "./words";

const ROOMY = "(min-width: 48rem) and (min-height: 36rem)";

/** Shows one recovered text, and what can be done with it. */
export default function Offer({
  context: { editor, provider },
  kept,
}: {
  context: EditorContext;
  kept: Recovered;
}) {
  const words = useWords().recovered;
  const { writable } = useStore(provider.standing);
  const [isInserted, setInserted] = useState(false);
  const [startsOpen] = useState(() => matchMedia(ROOMY).matches);
  const remove = () => recoveredTexts.remove(kept.id);
  const notRemoved = (error: unknown) => notifyError(words.notRemoved, error);

  function insert() {
    const blocks = kept.blocks.map((block) => editor.schema.nodeFromJSON(block));
    insertBelow(editor.view, provider.history, blocks);
    setInserted(true);
    // The server forgets it only once it has it in the document.
    provider.whenSaved().then(remove).catch(notRemoved);
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(kept.text);
      notifyDone(words.copied);
    } catch (error) {
      notifyError(words.notCopied, error);
    }
  }

  return (
    <section className="banner recovered" role="alert" aria-label={words.title}>
      {/* On a phone it starts folded, so that there is room for the page. */}
      <details open={startsOpen}>
        <summary>{words.title}</summary>
        <p>{words.why}</p>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls with the keys */}
        <blockquote tabIndex={0}>{kept.text}</blockquote>
        <div className="recovered-choices">
          {writable && (
            <button type="button" className="button" disabled={isInserted} onClick={insert}>
              {words.insert}
            </button>
          )}
          {isSecureContext && (
            <button type="button" className="button" onClick={copy}>
              {words.copy}
            </button>
          )}
          <button
            type="button"
            className="button"
            onClick={() => confirm(words.confirmDiscard) && remove().catch(notRemoved)}
          >
            {words.discard}
          </button>
        </div>
      </details>
    </section>
  );
}
