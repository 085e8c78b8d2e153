import type { ContextProps } from "../../core/registry/editorFeature";
import { Dialog } from "../../ui/Dialog";
import ProjectTree from "./ProjectTree";

/** Shows the tree over the page, where the window has no room for it beside the text. */
export default function TreeDrawer({ context }: ContextProps) {
  return (
    <Dialog title={context.info.project?.name ?? ""} onClose={() => context.overlay.set(null)}>
      <ProjectTree context={context} />
    </Dialog>
  );
}
