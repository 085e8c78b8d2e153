import type { Editor } from "@tiptap/core";
import { type RefObject, useEffect, useState } from "react";
import { createEditor } from "../../core/createEditor";
import { isBlank } from "../../core/schema/types";
import { language } from "../../i18n/language";
import { useStore } from "../../state/store";
import type { DocumentLook } from "../../sync/template/documentTemplate";
import { colourScheme } from "../../ui/theme";

/** The editor, made inside `place` once the document and its look have arrived. */
export function useEditor(place: RefObject<HTMLElement | null>, look: DocumentLook) {
  const { writable, suggesting } = useStore(look.provider.standing);
  const ready = useStore(look.reader.ready);
  const [editor, setEditor] = useState<Editor | null>(null);

  useEffect(() => {
    if (!ready || !place.current) return;
    const made = createEditor(place.current, look);
    // Labels and diagrams inside the page follow the language and the theme.
    const redraw = () => made.createNodeViews();
    const subscriptions = [language.subscribe(redraw), colourScheme.subscribe(redraw)];
    if (made.isEditable && isBlank(made.state.doc)) made.view.focus();
    setEditor(made);
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      made.destroy();
    };
  }, [ready, place, look]);

  const editable = writable || suggesting;
  useEffect(() => editor?.setEditable(editable, false), [editor, editable]);
  return editor;
}
