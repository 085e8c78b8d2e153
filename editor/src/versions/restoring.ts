import { versions } from "../api/versions";
import type { Desk } from "../commands/command";
import { versionWords } from "../i18n/areas/versions";
import { language, words } from "../i18n/language";
import { notifyDone, notifyError } from "../shell/notices";
import { stepEdit } from "../sync/editSteps";

/** As one edit, which this tab's Ctrl+Z or the notice's button takes back. */
export async function restore(desk: Desk, versionId: string, name: string): Promise<void> {
  const { provider, editor, conversation } = desk;
  const edit = await provider.askForEdit((tab) => versions.restore(versionId, tab));
  conversation.edits.learn(edit);
  const dismiss = notifyDone(versionWords[language.get()].restored(name), () =>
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
