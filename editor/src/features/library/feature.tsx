/** What the library offers from the page of a document. */

import { Copy, Pencil, Tag } from "lucide-react";
import { api } from "../../api/api";
import { mayWrite } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { language } from "../../i18n/language";
import { useStore } from "../../state/store";
import { notifyDone, notifyError } from "../../ui/notices";
import { navigate } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { followRenamings, givenTitleOf, shownTitleOf } from "./titles";
import { words } from "./words";

const RenameDialog = lazyPart(() => import("./RenameDialog"));
const TagDialog = lazyPart(() => import("./filing/TagDialog"));

function OpenDialog({ context: { info, provider, overlay } }: ContextProps) {
  const name = useStore(overlay);
  const close = () => overlay.set(null);
  if (name === "tags") return <TagDialog ids={[info.id]} onClose={close} />;
  if (name !== "rename") return null;
  const given = givenTitleOf(provider);
  const document = { id: info.id, title: shownTitleOf(provider).get(), given_title: given.get() };
  return (
    <RenameDialog document={document} onRenamed={(title) => given.set(title)} onClose={close} />
  );
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "rename",
      ...DOCUMENT_COMMAND,
      order: 105,
      label: bilingual("Rename the document", "Renommer le document"),
      icon: Pencil,
      enabled: ({ provider }) => mayWrite(provider.standing.get().role),
      run: ({ overlay }) => overlay.set("rename"),
    },
    {
      id: "tags",
      ...DOCUMENT_COMMAND,
      order: 106,
      label: bilingual("Tags…", "Étiquettes…"),
      icon: Tag,
      enabled: ({ provider }) => mayWrite(provider.standing.get().role),
      run: ({ overlay }) => overlay.set("tags"),
    },
    {
      id: "copy-document",
      ...DOCUMENT_COMMAND,
      order: 110,
      label: bilingual("Make a copy of the document", "Faire une copie du document"),
      icon: Copy,
      async run({ provider }) {
        try {
          await provider.whenSaved();
          const { id, title } = provider.copy.info;
          await navigate(`/d/${(await api.duplicate(id, language.get())).id}`);
          notifyDone(words().library.copied(title || words().untitled));
        } catch (error) {
          notifyError(words().library.notCopied, error);
        }
      },
    },
  ],
  slots: { overPage: OpenDialog },
  start({ info, provider }) {
    if (hasAccount()) {
      provider
        .whenSynced()
        .then(() => api.visit(info.id))
        .catch((error: unknown) => console.warn("It is not among the recent documents.", error));
    }
    return followRenamings(provider);
  },
};
