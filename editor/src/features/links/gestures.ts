import { Plugin } from "@tiptap/pm/state";
import { selectedLink, setLink } from "../../core/editing/links";
import { followLink } from "./following";

/** Handles a paste over selected words, and a click on a link. */
export const linkGestures = () =>
  new Plugin({
    props: {
      /** An address pasted over some words links them. */
      handlePaste(view, event) {
        const pasted = event.clipboardData?.getData("text/plain").trim() ?? "";
        const { empty, $from, $to } = view.state.selection;
        const isProse = $from.sameParent($to) && $from.parent.inlineContent;
        if (empty || !isProse || $from.parent.type.spec.code) return false;
        if (!/^https?:\/\/\S+$/.test(pasted) || selectedLink(view.state)) return false;
        return setLink(pasted)(view.state, view.dispatch);
      },
      handleDOMEvents: {
        /** While editing, a click places the cursor and Ctrl+click follows the link. */
        click(view, event) {
          const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
          const isCommanded = event.ctrlKey || event.metaKey;
          if (!link || (!view.editable && isCommanded)) return false;
          event.preventDefault();
          if (isCommanded || !view.editable) followLink(view, link.getAttribute("href") ?? "");
          return false;
        },
      },
    },
  });
