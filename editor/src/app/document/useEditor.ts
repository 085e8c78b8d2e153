import type { Editor } from "@tiptap/core";
import { type RefObject, useEffect, useState } from "react";
import type { OpenDocument } from "../../core/context";
import { createEditor } from "../../core/createEditor";
import { isBlank } from "../../core/schema/types";
import { language } from "../../i18n/language";
import { useStore } from "../../state/store";
import { colourScheme } from "../../ui/theme";

/** Gives the editor, which it makes inside `place` once the text and its template have arrived. */
export function useEditor(place: RefObject<HTMLElement | null>, opened: OpenDocument) {
  const { writable, suggesting } = useStore(opened.provider.standing);
  const ready = useStore(opened.template.reader.ready);
  const [editor, setEditor] = useState<Editor | null>(null);

  useEffect(() => {
    if (!ready || !place.current) return;
    const made = createEditor(place.current, opened);
    // Labels and diagrams inside the page follow the language and the theme.
    const redraw = () => made.createNodeViews();
    const subscriptions = [language.subscribe(redraw), colourScheme.subscribe(redraw)];
    if (made.isEditable && isBlank(made.state.doc)) made.view.focus();
    setEditor(made);
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      made.destroy();
    };
  }, [ready, place, opened]);

  const editable = writable || suggesting;
  useEffect(() => editor?.setEditable(editable, false), [editor, editable]);
  return editor;
}
