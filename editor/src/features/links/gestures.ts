import { Plugin } from "@tiptap/pm/state";
import type { OpenDocument } from "../../core/context";
import { selectedLink, setLink } from "../../core/editing/links";
import { shortened } from "./addresses";
import { followLink } from "./following";

/** Handles a paste over selected words, and a click on a link. */
export const linkGestures = (opened: OpenDocument) =>
  new Plugin({
    props: {
      /** An address pasted over some words links them. */
      handlePaste(view, event) {
        const pasted = event.clipboardData?.getData("text/plain").trim() ?? "";
        const { empty, $from, $to } = view.state.selection;
        const isProse = $from.sameParent($to) && $from.parent.inlineContent;
        if (empty || !isProse || $from.parent.type.spec.code) return false;
        if (!/^https?:\/\/\S+$/.test(pasted) || selectedLink(view.state)) return false;
        return setLink(shortened(pasted))(view.state, view.dispatch);
      },
      handleDOMEvents: {
        /** While editing, a click places the cursor and Ctrl+click follows the link. */
        click(view, event) {
          const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
          const isCommanded = event.ctrlKey || event.metaKey;
          if (!link || (!view.editable && isCommanded)) return false;
          event.preventDefault();
          if (isCommanded || !view.editable)
            followLink(opened, view, link.getAttribute("href") ?? "");
          return false;
        },
      },
    },
  });
