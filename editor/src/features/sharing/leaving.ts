import { type Subject, sharing } from "../../api/access/sharing";
import { api } from "../../api/api";
import { libraryChanged } from "../../api/libraryChanges";
import { projects } from "../../api/projects";
import { signedInUser } from "../../core/account/account";
import { notify, notifyError } from "../../ui/notices";
import { words } from "./words";

/** Gives up one's own share, once confirmed. Resolves to whether the access has ended. */
export async function leave(subject: Subject, name: string): Promise<boolean> {
  const { share } = words();
  if (!confirm(share.confirmLeaving(name))) return false;
  try {
    await sharing.take(subject, signedInUser()?.email ?? "");
    libraryChanged();
    const left =
      subject.kind === "document"
        ? (await api.documents({ id: [subject.id], limit: 1 })).documents
        : (await projects.list()).projects;
    if (left.every(({ id }) => id !== subject.id)) return true;
    notify({ tone: "warning", title: share.notLeft, lines: [share.otherAccess[subject.kind]] });
  } catch (error) {
    notifyError(share.notLeft, error);
  }
  return false;
}
