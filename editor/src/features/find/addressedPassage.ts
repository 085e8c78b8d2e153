import { Selection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { useEffect, useState } from "react";
import type { EditorContext } from "../../core/context";
import { isA } from "../../core/schema/types";
import { notifyDone } from "../../ui/notices";
import { setQuery, useQuery } from "../../ui/router";
import { findRequestOf } from "./findRequest";
import { highlight } from "./foundHighlights";
import { bare, spanOfLine, spanOfQuote } from "./quoted";
import { words } from "./words";

const LIT_MS = 4000;
const SHORTEST_START = 16;

/**
 * Lights the quoted passage, and says whether it was found. A passage that has changed since may
 * still start as it did.
 */
function show(view: EditorView, quote: string): boolean {
  const { doc, tr } = view.state;
  const whole = bare(quote);
  const first = doc.firstChild;
  const isInProperties =
    first !== null && isA(first, "frontMatter") && bare(first.textContent).includes(whole);
  const start = whole.slice(0, Math.max(SHORTEST_START, whole.length / 2));
  const span =
    spanOfLine(doc, quote) ??
    spanOfQuote(doc, whole) ??
    (isInProperties ? undefined : spanOfQuote(doc, start));
  // A title or a field is no text to light, and the page already opens on it.
  if (!span) return isInProperties;
  view.dispatch(tr.setSelection(Selection.near(doc.resolve(span.from))));
  highlight(view, [span], 0);
  // A formula's block has no text to light.
  const shown = view.dom.querySelector(".found") ?? view.nodeDOM(span.from);
  if (shown instanceof Element) shown.scrollIntoView({ block: "center" });
  return true;
}

/** Takes `?at=` out of the address, so that whoever copies the address copies no text with it. */
function useTakenQuote(): { quote: string } | null {
  const addressed = useQuery("at");
  const [taken, setTaken] = useState<{ quote: string } | null>(null);
  useEffect(() => {
    if (addressed === null) return;
    setTaken({ quote: addressed.trim() });
    setQuery("at", null);
  }, [addressed]);
  return taken;
}

/** Shows and briefly lights the passage that the address quotes, as `?at=`. */
export function useAddressedPassage(context: EditorContext): void {
  const { editor, provider } = context;
  const request = findRequestOf(context);
  const taken = useTakenQuote();
  useEffect(() => {
    const quote = taken?.quote;
    if (!quote) return;
    let isWanted = true;
    let timer: number | undefined;
    const isLive = () => isWanted && !editor.isDestroyed;
    const attempt = () => {
      if (!show(editor.view, quote)) return false;
      timer = setTimeout(() => isLive() && !request.get() && highlight(editor.view, [], 0), LIT_MS);
      return true;
    };
    // This browser's copy may be older than the passage.
    if (!attempt()) {
      provider.whenSynced().then(
        () => isLive() && !attempt() && notifyDone(words().find.passageGone),
        (error: unknown) => console.warn("The passage was not looked for again.", error),
      );
    }
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [editor, provider, request, taken]);
}
