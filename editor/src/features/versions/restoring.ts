import type { Edit } from "../../api/types";
import { type Comparison, PRESENT, versions } from "../../api/versions";
import type { EditorContext } from "../../core/context";
import { language } from "../../i18n/language";
import { stepEdit } from "../../sync/editSteps";
import { notifyDone, notifyError } from "../../ui/notices";
import { editsOf } from "../review/edits";
import { asOwnRestore } from "./restoreNews";
import { versionWords } from "./strings/panel";
import { words } from "./words";

/** Compares two versions. A comparison with the present waits for what was typed here. */
export async function compare(
  { provider }: EditorContext,
  from: string,
  to: string,
): Promise<Comparison> {
  if (to === PRESENT && provider.status.get().save === "saving") await provider.whenSaved();
  return versions.compare(from, to);
}

/** Restores a version as one edit, which this tab's Ctrl+Z or the notice's button takes back. */
export async function restore(
  context: EditorContext,
  versionId: string,
  name: string,
): Promise<void> {
  const { provider } = context;
  const edit = await asOwnRestore(provider, () =>
    provider.askForEdit((tab) => versions.restore(versionId, tab)),
  );
  offerUndo(context, edit, versionWords[language.get()].restored(name));
}

/** Restores one difference between the version and the present, as one edit too. */
export async function bringBack(
  context: EditorContext,
  versionId: string,
  difference: string,
): Promise<void> {
  const edit = await context.provider.askForEdit((tab) =>
    versions.restore(versionId, tab, difference),
  );
  offerUndo(context, edit, versionWords[language.get()].broughtBack);
}

function offerUndo(context: EditorContext, edit: Edit, title: string): void {
  const { provider, editor } = context;
  editsOf(context).learn(edit);
  const dismiss = notifyDone(title, () =>
    editsOf(context)
      .settle(edit.id, "undo")
      .catch((error: unknown) => notifyError(words().syncing.notUndone, error)),
  );
  editor.once("destroy", dismiss);
  const stop = provider.news.edits.subscribe(() => {
    const news = provider.news.edits.get();
    if (!news?.travelled || stepEdit(news.step) !== edit.id) return;
    dismiss();
    stop();
  });
}
