import { type SubmitEvent, useState } from "react";
import { api } from "../../api/api";
import { signedInUser, signOut } from "../../core/account/account";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { notifyDone } from "../../ui/notices";
import { redirect } from "../../ui/router";
import { ownDataWords } from "./strings/ownData";
import "../../ui/styles/rosters.css";
import { Dialog } from "../../ui/Dialog";
import { DialogButtons } from "../../ui/DialogButtons";
import { Field, fieldsOf } from "../../ui/Field";
import { useAction } from "../../ui/useAction";
import { HeirQuestion } from "../ownership/HeirQuestion";

export default function OwnDataDialog({ onClose }: { onClose: () => void }) {
  const words = useBilingual(ownDataWords);
  const [isDeleting, setDeleting] = useState(false);
  return (
    <Dialog title={useWords().account.ownData} intro={words.intro} onClose={onClose}>
      <div className="row">
        {/* A link, so that a large zip goes straight to the disk. */}
        <a className="button primary" href="/api/account/export" download>
          {words.download}
        </a>
      </div>
      <section className="dialog-part">
        <h3>{words.deletion}</h3>
        <p>{words.erased}</p>
        <p className="quiet">{words.kept}</p>
        {isDeleting ? (
          <Confirmation onCancel={onClose} />
        ) : (
          <div className="row">
            <button type="button" className="button" onClick={() => setDeleting(true)}>
              {words.begin}
            </button>
          </div>
        )}
      </section>
    </Dialog>
  );
}

function Confirmation({ onCancel }: { onCancel: () => void }) {
  const words = useBilingual(ownDataWords);
  const { run, busy, failure } = useAction();
  const [attempts, setAttempts] = useState(0);

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    void run(async () => {
      // A refused deletion may have found more that needs an heir.
      await api.deleteAccount(fields).catch((error: unknown) => {
        setAttempts(attempts + 1);
        throw error;
      });
      await signOut(); // It clears this browser's copies, in every tab.
      redirect("/sign-in");
      notifyDone(words.deleted);
    });
  }

  return (
    <form className="dialog-form" onSubmit={onSubmit}>
      <Field label={words.email} name="email" inputMode="email" autoComplete="off" autoFocus />
      {signedInUser()?.has_password && (
        <Field
          label={words.password}
          name="password"
          type="password"
          autoComplete="current-password"
        />
      )}
      <HeirQuestion attempts={attempts} />
      {failure}
      <DialogButtons label={words.confirm} isPrimary={false} disabled={busy} onCancel={onCancel} />
    </form>
  );
}
