/** Making, changing and following links. */

import { linkAddressAtLineEnd } from "../../core/editing/markdownShortcuts";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { useStore } from "../../state/store";
import { useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { LINK_COMMANDS } from "./commands";
import { linkCopying } from "./copying";
import { useAddressedHeading } from "./following";
import { linkGestures } from "./gestures";
import { LinkPopover } from "./LinkPopover";

const BacklinksDialog = lazyPart(() => import("./BacklinksDialog"));

function LinkTools({ context }: ContextProps) {
  useAddressedHeading(context);
  const isLinking = useStore(context.overlay) === "link";
  const showsBacklinks = useQuery("dialog") === "backlinks";
  if (showsBacklinks) return <BacklinksDialog id={context.info.id} />;
  return isLinking && <LinkPopover context={context} />;
}

export const feature: EditorFeature = {
  commands: LINK_COMMANDS,
  plugins: (opened) => ({
    beforeKeys: [linkAddressAtLineEnd()],
    input: [linkGestures(opened), linkCopying(opened.info.id)],
  }),
  slots: { overPage: LinkTools },
};
