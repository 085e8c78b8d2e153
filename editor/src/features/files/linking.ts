/** Keeping files beside the open document, and linking to them from its text. */

import type { Editor } from "@tiptap/core";
import { api } from "../../api/api";
import type { KeptFile } from "../../api/files";
import { projects } from "../../api/projects";
import { mayWrite } from "../../api/types";
import type { OpenDocument } from "../../core/context";
import type { Span } from "../../core/editing/changeMap";
import { language } from "../../i18n/language";
import { notify, notifyError } from "../../ui/notices";
import { linksAt } from "./fileLinks";
import type { HeldSelection } from "./heldSelection";
import { firstLines, keepFiles } from "./keepFiles";
import { fileWords } from "./strings/files";

const words = () => fileWords[language.get()];

/**
 * Asks where the document is now, since it may have moved while it was open. Resolves to null if it
 * is in no project that this person reaches.
 */
export async function homeOf({ info }: OpenDocument) {
  const [document, listed] = await Promise.all([api.document(info.id), projects.list()]);
  const project = listed.projects.find(({ id }) => id === document.project?.id);
  if (!project) return null;
  const place = { project_id: project.id, folder_id: document.folder_id };
  return { project, place, mayAdd: mayWrite(project.role) };
}

/** Adds the links as one step of undo, or says so if the page can no longer be changed. */
export function link(opened: OpenDocument, editor: Editor, span: Span, linked: KeptFile[]): void {
  if (editor.isDestroyed || !editor.isEditable) {
    const lines = firstLines(linked.map(({ name }) => name));
    notify({ tone: "warning", title: words().notLinked, lines });
    return;
  }
  opened.provider.history.asOneStep(() =>
    editor.view.dispatch(linksAt(editor.state, span, linked)),
  );
}

/** Keeps the files in the document's folder, and then links to them at the held selection. */
export async function keepAndLink(opened: OpenDocument, held: HeldSelection, picked: File[]) {
  const { editor } = held;
  let isHeld = true;
  try {
    const home = await homeOf(opened);
    if (home?.mayAdd) {
      // Files that are sent again later are linked where the cursor then is.
      await keepFiles(picked, home.place, (kept) =>
        link(opened, editor, isHeld ? held.span : editor.state.selection, [...kept.values()]),
      );
    } else {
      const lines = [...firstLines(picked.map(({ name }) => name)), words().needsProject];
      notify({ tone: "warning", title: words().onlyImages, lines });
    }
  } catch (error) {
    notifyError(words().notAdded(picked.length), error);
  } finally {
    isHeld = false;
    held.letGo();
  }
}
