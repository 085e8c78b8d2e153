import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import type { ReactNode } from "react";
import { contentError } from "../editing/collaboration";
import { useWords } from "../i18n/language";
import { useStore } from "../shell/store";
import type { Provider } from "../sync/provider";

export function Banner({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="banner" role="alert">
      <p>{text}</p>
      {children}
    </div>
  );
}

function ReloadButton() {
  return (
    <button type="button" className="button" onClick={() => location.reload()}>
      {useWords().reload}
    </button>
  );
}

/** Says what to do when text is not reaching the server's disk. */
export function SyncBanner({ provider }: { provider: Provider }) {
  const { saving, retry } = useWords();
  const { save, stop, unsaved, textFailing, writable } = useStore(provider.status);
  if (stop) {
    return (
      <Banner text={`${saving.stops[stop]} ${unsaved ? saving.copyUnsaved : ""}`}>
        {stop === "signed_out" && (
          <a className="button" href="/sign-in" target="_blank" rel="noopener">
            {saving.signIn}
          </a>
        )}
        {stop === "signed_out" || stop === "no_access" ? (
          <button type="button" className="button" onClick={() => provider.reconnect()}>
            {retry}
          </button>
        ) : (
          <ReloadButton />
        )}
      </Banner>
    );
  }
  // A field that fails has a banner of its own.
  if (save === "failing" && textFailing) {
    const lostRight = `${saving.noLongerWriter} ${saving.copyUnsaved}`;
    return <Banner text={writable ? saving.diskFailing : lostRight} />;
  }
  return save === "offline" && unsaved && <Banner text={saving.offline} />;
}

export function ContentBanner({ editor }: { editor: Editor }) {
  const words = useWords();
  const invalid = useEditorState({ editor, selector: () => contentError(editor.state) !== null });
  return (
    invalid && (
      <Banner text={words.page.invalidContent}>
        <ReloadButton />
      </Banner>
    )
  );
}
