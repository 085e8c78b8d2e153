import type { Edit } from "../../api/types";
import { type Comparison, PRESENT, versions } from "../../api/versions";
import type { Desk } from "../../core/commands/command";
import { versionWords } from "../../i18n/areas/versions";
import { language, words } from "../../i18n/language";
import { stepEdit } from "../../sync/editSteps";
import { notifyDone, notifyError } from "../../ui/notices";
import { asOwnRestore } from "./restoreNews";

/** A comparison with the present waits for what was typed here. */
export async function compare({ provider }: Desk, from: string, to: string): Promise<Comparison> {
  if (to === PRESENT && provider.status.get().save === "saving") await provider.whenSaved();
  return versions.compare(from, to);
}

/** As one edit, which this tab's Ctrl+Z or the notice's button takes back. */
export async function restore(desk: Desk, versionId: string, name: string): Promise<void> {
  const { provider } = desk;
  const edit = await asOwnRestore(provider, () =>
    provider.askForEdit((tab) => versions.restore(versionId, tab)),
  );
  offerUndo(desk, edit, versionWords[language.get()].restored(name));
}

/** The same, for one difference between the version and the present. */
export async function bringBack(desk: Desk, versionId: string, difference: string): Promise<void> {
  const edit = await desk.provider.askForEdit((tab) =>
    versions.restore(versionId, tab, difference),
  );
  offerUndo(desk, edit, versionWords[language.get()].broughtBack);
}

function offerUndo({ provider, editor, conversation }: Desk, edit: Edit, title: string): void {
  conversation.edits.learn(edit);
  const dismiss = notifyDone(title, () =>
    conversation.edits
      .settle(edit.id, "undo")
      .catch((error: unknown) => notifyError(words().edit.notUndone, error)),
  );
  editor.once("destroy", dismiss);
  const stop = provider.editNews.subscribe(() => {
    const news = provider.editNews.get();
    if (!news?.travelled || stepEdit(news.step) !== edit.id) return;
    dismiss();
    stop();
  });
}
