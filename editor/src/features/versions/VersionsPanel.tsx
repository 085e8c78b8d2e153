import "./versions.css";
import { BookmarkPlus, Pencil, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { mayWrite } from "../../api/types";
import { PRESENT, type Version, versions } from "../../api/versions";
import type { EditorContext } from "../../core/context";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { FormDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { IconButton } from "../../ui/IconButton";
import { LoadFailure } from "../../ui/LoadFailure";
import { onEscape } from "../../ui/onEscape";
import { closeView, openView, useQuery } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { versionWords } from "./strings/panel";
import { VersionView } from "./VersionView";
import { useWords } from "./words";

const TYPING_PAUSE_MS = 2000;
const CHAT = "chat";

export default function VersionsPanel({ context }: { context: EditorContext }) {
  const words = useBilingual(versionWords);
  const { close } = useWords();
  const { info, provider, editor } = context;
  const { writable, role } = useStore(provider.standing);
  const isEditor = mayWrite(role);
  const [loaded, reload] = useLoaded(["versions", info.id, isEditor], async () =>
    isEditor ? versions.list(info.id) : null,
  );
  const history = loaded.state === "ready" && isEditor ? loaded.value : null;
  const [shownId, otherId] = useQuery("version")?.split("..") ?? [];
  const [naming, setNaming] = useState<Version | typeof PRESENT | null>(null);
  const all = history?.versions ?? [];
  const shown = all.find(({ id }) => id === shownId);

  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus();
    return () => closeView("version");
  }, []);
  useEffect(() => {
    let timer: number | undefined;
    const later = () => {
      clearTimeout(timer);
      timer = setTimeout(reload, TYPING_PAUSE_MS);
    };
    provider.doc.on("update", later);
    return () => {
      clearTimeout(timer);
      provider.doc.off("update", later);
    };
  }, [provider, reload]);

  function leave() {
    closeView("version");
    closeView("panel");
    requestAnimationFrame(() => editor.isDestroyed || editor.view.focus());
  }

  async function name({ name = "" }: Record<string, string>) {
    if (naming && naming !== PRESENT) await versions.rename(naming.id, name);
    else await provider.whenSaved().then(() => versions.namePresent(info.id, name));
    reload();
  }

  const names = (authors: string[]) =>
    authors.map((author) => (author === CHAT ? words.chat : author)).join(", ");

  return (
    <>
      {shown && (
        <VersionView
          context={context}
          all={all}
          version={shown}
          otherId={otherId}
          onRestored={reload}
        />
      )}
      <section className="versions-panel" aria-label={words.title} onKeyDown={onEscape(leave)}>
        <header>
          <h2 ref={heading} tabIndex={-1}>
            {words.title}
          </h2>
          <IconButton icon={X} label={close} onClick={leave} />
        </header>
        <LoadFailure of={loaded} onRetry={reload} />
        {!isEditor && <p>{words.forEditors}</p>}
        {history && shownId && !shown && <p role="alert">{words.gone}</p>}
        {history && (
          <ol>
            <Entry
              lines={[words.present, names(history.authors_since)]}
              isShown={!shown}
              onShow={() => closeView("version")}
            >
              {writable && (
                <IconButton
                  icon={BookmarkPlus}
                  label={words.namePresent}
                  onClick={() => setNaming(PRESENT)}
                />
              )}
            </Entry>
            {all.map((version) => {
              const moment = formatDateAndTime(version.created_at);
              return (
                <Entry
                  key={version.id}
                  lines={[version.name, moment, names(version.authors)]}
                  isNamed={Boolean(version.name)}
                  isShown={version === shown}
                  onShow={() => openView("version", `${version.id}..${PRESENT}`)}
                >
                  {writable && (
                    <IconButton
                      icon={Pencil}
                      label={words.renameOne(version.name || moment)}
                      onClick={() => setNaming(version)}
                    />
                  )}
                </Entry>
              );
            })}
          </ol>
        )}
      </section>
      {naming && (
        <FormDialog
          title={naming === PRESENT ? words.namePresent : words.rename}
          intro={words.whyName}
          submit={name}
          onClose={() => setNaming(null)}
        >
          <Field
            label={words.name}
            name="name"
            required={naming === PRESENT}
            defaultValue={naming === PRESENT ? "" : naming.name}
            maxLength={200}
            autoComplete="off"
          />
        </FormDialog>
      )}
    </>
  );
}

interface EntryProps {
  /** The first that is not empty is its title. */
  lines: string[];
  isNamed?: boolean;
  isShown: boolean;
  onShow: () => void;
  children: ReactNode;
}

function Entry({ lines, isNamed, isShown, onShow, children }: EntryProps) {
  const [title, ...details] = lines.filter(Boolean);
  return (
    <li data-named={isNamed || undefined}>
      <button type="button" aria-current={isShown} onClick={onShow}>
        <strong>{title}</strong>
        <small>{details.join(" · ")}</small>
      </button>
      {children}
    </li>
  );
}
