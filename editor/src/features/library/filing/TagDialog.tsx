import { type KeyboardEvent, useState } from "react";
import { documentsAmong, library } from "../../../api/library";
import { libraryChanged } from "../../../api/libraryChanges";
import type { DocumentInfo } from "../../../api/types";
import { useBilingual } from "../../../i18n/language";
import { Dialog, FormDialog } from "../../../ui/Dialog";
import { Field } from "../../../ui/Field";
import { LoadFailure } from "../../../ui/LoadFailure";
import { notifyDone } from "../../../ui/notices";
import { search } from "../../../ui/searching";
import { useLoaded } from "../../../ui/useLoaded";
import { libraryWords } from "../libraryWords";
import { Checkbox } from "./Checkbox";
import { filingWords } from "./filingWords";
import { reportRefusals, someOf } from "./outcome";

interface Props {
  ids: string[];
  onClose: () => void;
}

/** Changes the tags of some documents. It loads them anew, since colleagues tag them too. */
export default function TagDialog({ ids, onClose }: Props) {
  const title = useBilingual(libraryWords).tags;
  const [asked] = useState(ids);
  const [loaded, reload] = useLoaded(["tags", asked], () =>
    Promise.all([documentsAmong(asked), library.tags(null)]),
  );
  if (loaded.state === "loading") return null;
  if (loaded.state === "failed") {
    return (
      <Dialog title={title} onClose={onClose}>
        <LoadFailure of={loaded} onRetry={reload} />
      </Dialog>
    );
  }
  const [documents, { tags }] = loaded.value;
  const known = tags.map(({ name }) => name);
  return <TagForm ids={asked} documents={documents} known={known} onClose={onClose} />;
}

const isSame = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

const carries = ({ tags }: DocumentInfo, name: string) => tags.some((tag) => isSame(tag, name));

function TagForm(props: Props & { documents: DocumentInfo[]; known: string[] }) {
  const { ids, documents, known, onClose } = props;
  const words = useBilingual(filingWords);
  const [typed, setTyped] = useState("");
  /** The tags that were ticked or unticked here. The others stay as they are on each document. */
  const [changes, setChanges] = useState(new Map<string, boolean>());
  const carriers = (name: string) => documents.filter((document) => carries(document, name)).length;
  const carriedFirst = known.toSorted(
    (one, other) => Math.sign(carriers(other)) - Math.sign(carriers(one)),
  );
  const created = [...changes.keys()].filter((name) => !known.includes(name));
  const offered = [...created, ...carriedFirst];
  const typedNames = typed.split(",").flatMap((name) => name.trim() || []);

  async function save() {
    const changed = (to: boolean) => [...changes.keys()].filter((name) => changes.get(name) === to);
    const added = [...changed(true), ...typedNames];
    if (added.length + changes.size === 0) return;
    const filed = await library.tag(ids, added, changed(false));
    libraryChanged();
    const done = reportRefusals(documents, filed, words.notTagged);
    if (done.length > 0) notifyDone(words.tagged(someOf(done)));
  }

  function tick(name: string, isTicked: boolean) {
    setChanges(new Map(changes).set(name, isTicked));
    setTyped(typed.slice(0, typed.lastIndexOf(",") + 1));
  }

  /** Enter ticks what is typed, and empties the box for the next tag. In an empty box it saves. */
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.nativeEvent.isComposing || typedNames.length === 0) return;
    event.preventDefault();
    const ticked = new Map(changes);
    for (const name of typedNames) {
      ticked.set([...known, ...ticked.keys()].find((tag) => isSame(tag, name)) ?? name, true);
    }
    setChanges(ticked);
    setTyped("");
  }

  const title = words.tagsTitle(someOf(documents));
  const sought = typed.slice(typed.lastIndexOf(",") + 1);
  return (
    <FormDialog title={title} intro={words.tagsIntro} submit={save} onClose={onClose}>
      <Field
        label={words.newTag}
        required={false}
        autoComplete="off"
        value={typed}
        onKeyDown={onKeyDown}
        onChange={({ target }) => setTyped(target.value)}
      />
      <ul className="tag-choices" aria-label={words.knownTags}>
        {search(offered, sought, (name) => [name]).map((name) => {
          const count = carriers(name);
          return (
            <li key={name} className="check-field">
              {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input */}
              <label>
                <Checkbox
                  checked={changes.get(name) ?? count === documents.length}
                  isMixed={!changes.has(name) && count > 0 && count < documents.length}
                  onChange={({ target }) => tick(name, target.checked)}
                />
                {name}
              </label>
            </li>
          );
        })}
      </ul>
    </FormDialog>
  );
}
