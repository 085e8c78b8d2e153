/** Linking to a project's files from a document: by a command, a drop or a paste. */

import { Paperclip } from "lucide-react";
import { Suspense } from "react";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useStore } from "../../state/store";
import { lazyPart } from "../../ui/upgrade";
import { fileGestures } from "./gestures";

const FilePicker = lazyPart(() => import("./FilePicker"));

function OpenFilePicker({ context }: ContextProps) {
  const isOpen = useStore(context.overlay) === "file";
  return <Suspense>{isOpen && <FilePicker context={context} />}</Suspense>;
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "file",
      group: "insert",
      order: -1,
      label: bilingual("File…", "Fichier…"),
      search: "attach joindre pièce jointe pdf",
      icon: Paperclip,
      run: ({ overlay }) => overlay.set("file"),
    },
  ],
  plugins: (opened, editor) => ({ beforeKeys: [fileGestures(opened, editor)] }),
  slots: { overPage: OpenFilePicker },
};
