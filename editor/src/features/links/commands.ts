import { ExternalLink, FileSymlink, Link2, Unlink } from "lucide-react";
import { type Command, DOCUMENT_COMMAND, editing } from "../../core/commands/command";
import { removeLink, selectedLink } from "../../core/editing/links";
import { bilingual } from "../../i18n/bilingual";
import { openView } from "../../ui/router";
import { followLink } from "./following";

export const LINK_COMMANDS: Command[] = [
  {
    id: "link",
    group: "mark",
    label: bilingual("Link", "Lien"),
    search: "url address adresse hyperlink",
    icon: Link2,
    keys: "Mod-k",
    // With nothing to link, the keys are the palette's.
    claimsKeys: ({ editor: { state } }) => !state.selection.empty || !!selectedLink(state),
    typed: "[…](…)",
    enabled: ({ editor }) => !editor.state.selection.$from.parent.type.spec.code,
    active: ({ editor }) => !!selectedLink(editor.state),
    run: ({ overlay }) => overlay.set("link"),
  },
  {
    id: "followLink",
    group: "mark",
    label: bilingual("Open the link", "Ouvrir le lien"),
    icon: ExternalLink,
    keys: "Alt-Enter",
    enabled: ({ editor }) => !!selectedLink(editor.state),
    run(context) {
      const { view, state } = context.editor;
      followLink(context, view, selectedLink(state)?.mark.attrs.href);
    },
  },
  {
    id: "removeLink",
    group: "mark",
    label: bilingual("Remove link", "Retirer le lien"),
    icon: Unlink,
    enabled: ({ editor }) => !!selectedLink(editor.state),
    run: editing(removeLink).run,
  },
  {
    id: "backlinks",
    ...DOCUMENT_COMMAND,
    order: 95,
    label: bilingual("What links here", "Liens vers ce document"),
    search: "backlinks references rétroliens",
    icon: FileSymlink,
    run: () => openView("dialog", "backlinks"),
  },
];
