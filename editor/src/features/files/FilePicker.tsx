import { Upload } from "lucide-react";
import { useState } from "react";
import { files, type KeptFile } from "../../api/files";
import type { ListedProject } from "../../api/projects";
import type { EditorContext } from "../../core/context";
import type { ContextProps } from "../../core/registry/editorFeature";
import { Loading } from "../../core/shell/PlainPage";
import { formatBytes } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Choices, useChoices } from "../../ui/Choices";
import { Dialog } from "../../ui/Dialog";
import { LoadFailure } from "../../ui/LoadFailure";
import { pickFiles } from "../../ui/pickFiles";
import { useLoaded } from "../../ui/useLoaded";
import { trail } from "../library/places";
import { HeldSelection } from "./heldSelection";
import { iconOf } from "./icons";
import { homeOf, keepAndLink, link } from "./linking";
import { fileWords } from "./strings/files";

const LONGEST_QUERY = 255;

/** Lets someone link to one of the project's files, or to one that they upload. */
export default function FilePicker({ context }: ContextProps) {
  const words = useBilingual(fileWords);
  const { editor, overlay, info } = context;
  const [loaded, reload] = useLoaded(["home", info.id], () => homeOf(context));
  const home = loaded.state === "ready" ? loaded.value : null;

  function upload(picked: File[]) {
    if (picked.length === 0) return;
    overlay.set(null);
    void keepAndLink(context, new HeldSelection(editor), picked);
  }

  return (
    <Dialog
      title={words.linkTitle}
      intro={home ? words.linkIntro(home.project.name) : undefined}
      onClose={() => overlay.set(null)}
      onClosed={() => editor.view.focus()}
    >
      {loaded.state === "loading" && <Loading />}
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "ready" && !home && <p className="quiet">{words.needsProject}</p>}
      {home && <Finder context={context} project={home.project} />}
      {home?.mayAdd && (
        <div className="row">
          <button type="button" className="button" onClick={() => pickFiles("", upload)}>
            <Upload />
            {words.upload}
          </button>
        </div>
      )}
    </Dialog>
  );
}

function Finder({ context, project }: { context: EditorContext; project: ListedProject }) {
  const words = useBilingual(fileWords);
  const [query, setQuery] = useState("");
  const [loaded, reload] = useLoaded(["files", project.id, query], async () => ({
    query,
    ...(await files.find(project.id, query)),
  }));
  const found = loaded.state === "ready" ? loaded.value : null;

  function choose(file: KeptFile) {
    const { editor, overlay } = context;
    overlay.set(null);
    link(context, editor, editor.state.selection, [file]);
  }

  const choices = (found?.files ?? []).map((file) => ({
    key: file.id,
    icon: iconOf(file),
    label: [...trail(project, file.folder_id), file].map(({ name }) => name).join(" / "),
    hint: formatBytes(file.size),
    choose: () => choose(file),
  }));
  // Enter must not take the first file of a list that answers what was typed earlier.
  const isCurrent = found?.query === query;
  const list = useChoices(choices, `${isCurrent} ${query}`, isCurrent ? 0 : -1);
  return (
    <div className="field destinations">
      <input
        {...list.box}
        // biome-ignore lint/a11y/noAutofocus: it comes after the dialog has placed the focus
        autoFocus
        aria-label={words.find}
        placeholder={words.find}
        maxLength={LONGEST_QUERY}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <Choices list={list} label={words.files} />
      <LoadFailure of={loaded} onRetry={reload} />
      <p className="quiet" aria-live="polite">
        {found?.files.length === 0 && (found.query ? words.noMatch : words.noFile)}
        {found?.next && words.narrow}
      </p>
    </div>
  );
}
