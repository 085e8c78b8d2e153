import { type Comparison, PRESENT } from "../../api/versions";
import type { EditorContext } from "../../core/context";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { DialogButtons } from "../../ui/DialogButtons";
import { LoadFailure } from "../../ui/LoadFailure";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { TemplateDiff } from "../template/TemplateDiff";
import { differencesInText } from "./differences";
import { compare, restore } from "./restoring";
import { versionWords } from "./strings/panel";
import { useWords } from "./words";

const MOST_PASSAGES = 50;

interface Props {
  context: EditorContext;
  versionId: string;
  name: string;
  onClose: () => void;
  onRestored: () => void;
}

/** Says what a full restore would remove from the document as it is now, and asks. */
export function RestoreDialog({ context, versionId, name, onClose, onRestored }: Props) {
  const words = useBilingual(versionWords);
  const { loading } = useWords();
  const { run, busy, failure } = useAction();
  const [loaded, reload] = useLoaded(["removals", versionId], () =>
    compare(context, versionId, PRESENT),
  );

  return (
    <Dialog title={words.restoreOne(name)} intro={words.afterRestore} onClose={onClose}>
      <div className="dialog-form restore-form">
        {loaded.state === "loading" && <p className="quiet">{loading}</p>}
        <LoadFailure of={loaded} onRetry={reload} />
        {loaded.state === "ready" && <Removals comparison={loaded.value} />}
        <footer>
          {failure}
          <DialogButtons
            label={words.confirmRestore}
            disabled={busy || loaded.state !== "ready"}
            onConfirm={() => run(() => restore(context, versionId, name).then(onRestored))}
            onCancel={onClose}
          />
        </footer>
      </div>
    </Dialog>
  );
}

/** Lists what was added since the version, which restoring it removes. */
function Removals({ comparison }: { comparison: Comparison }) {
  const words = useBilingual(versionWords);
  const ofLook = comparison.changes.flatMap((change) => change.look ?? []);
  const passages = differencesInText(comparison).flatMap(({ text }) => text || []);
  const unlisted = passages.length - MOST_PASSAGES;

  return (
    <>
      <p>{passages.length > 0 ? words.whatGoes : words.nothingGoes}</p>
      {passages.length > 0 && (
        <ul className="restore-removals diff" aria-label={words.whatGoes}>
          {[...passages.slice(0, MOST_PASSAGES).entries()].map(([number, passage]) => (
            <li key={number}>
              <del>{passage}</del>
            </li>
          ))}
          {unlisted > 0 && <li>{words.andMore(unlisted)}</li>}
        </ul>
      )}
      {ofLook.length > 0 && (
        <div className="diff">
          <p>{words.lookChanges}</p>
          <TemplateDiff differences={ofLook} />
        </div>
      )}
    </>
  );
}
