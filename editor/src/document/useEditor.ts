import type { Editor } from "@tiptap/core";
import { type RefObject, useEffect, useState } from "react";
import { createEditor } from "../editing/createEditor";
import { language } from "../i18n/language";
import { useStore } from "../shell/store";
import { colourScheme } from "../shell/theme";
import type { Provider } from "../sync/provider";

/** The editor, made inside `place` once the document has arrived. */
export function useEditor(place: RefObject<HTMLElement | null>, id: string, provider: Provider) {
  const { loaded, writable } = useStore(provider.status);
  const [editor, setEditor] = useState<Editor | null>(null);

  useEffect(() => {
    if (!loaded || !place.current) return;
    const made = createEditor(place.current, id, provider);
    // Labels and diagrams inside the page follow the language and the theme.
    const redraw = () => made.createNodeViews();
    const subscriptions = [language.subscribe(redraw), colourScheme.subscribe(redraw)];
    if (made.isEditable && made.state.doc.content.size === 2) made.view.focus();
    setEditor(made);
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      made.destroy();
    };
  }, [loaded, place, id, provider]);

  useEffect(() => editor?.setEditable(writable, false), [editor, writable]);
  return editor;
}
