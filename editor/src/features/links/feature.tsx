/** Making, changing and following links. */

import { linkAddressAtLineEnd } from "../../core/editing/markdownShortcuts";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { useStore } from "../../state/store";
import { LINK_COMMANDS } from "./commands";
import { useAddressedHeading } from "./following";
import { linkGestures } from "./gestures";
import { LinkPopover } from "./LinkPopover";

function LinkTools({ context }: ContextProps) {
  useAddressedHeading(context.editor.view);
  return useStore(context.overlay) === "link" && <LinkPopover context={context} />;
}

export const feature: EditorFeature = {
  commands: LINK_COMMANDS,
  plugins: () => ({ beforeKeys: [linkAddressAtLineEnd()], input: [linkGestures()] }),
  slots: { overPage: LinkTools },
};
