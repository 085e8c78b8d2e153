import { UserPlus, X } from "lucide-react";
import { type ComponentProps, type SubmitEvent, useCallback } from "react";
import { api } from "../api/api";
import { SHARED_ROLES, type SharedRole } from "../api/types";
import { explain } from "../i18n/explain";
import { useWords } from "../i18n/language";
import { closeView, openView, useQuery } from "../shell/router";
import { useLoaded } from "../shell/useLoaded";
import { Avatar } from "../ui/Avatar";
import { Dialog } from "../ui/Dialog";
import { Field, fieldsOf } from "../ui/Field";
import { FoldingButton, IconButton } from "../ui/IconButton";
import { ErrorText, useAction } from "../ui/useAction";

export function ShareDialog({ documentId }: { documentId: string }) {
  const words = useWords();
  const isOpen = useQuery("dialog") === "share";
  return (
    <>
      <FoldingButton
        icon={UserPlus}
        label={words.share.label}
        aria-haspopup="dialog"
        onClick={() => openView("dialog", "share")}
      />
      {isOpen && (
        <Dialog
          title={words.share.title}
          intro={words.share.intro}
          onClose={() => closeView("dialog")}
        >
          <Shares documentId={documentId} />
        </Dialog>
      )}
    </>
  );
}

function Shares({ documentId }: { documentId: string }) {
  const words = useWords();
  const [loaded, reload] = useLoaded(useCallback(() => api.shares(documentId), [documentId]));
  const { run, busy, failure } = useAction();
  const change = (request: () => Promise<unknown>) => run(() => request().then(reload));

  function add(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const { email = "", role } = fieldsOf(form);
    void change(() => api.share(documentId, email, role as SharedRole).then(() => form.reset()));
  }

  return (
    <>
      <form className="share-form" onSubmit={add}>
        <Field label={words.account.email} name="email" type="email" autoComplete="off" />
        <RoleSelect name="role" aria-label={words.share.role} />
        <button type="submit" className="button primary" disabled={busy}>
          {words.share.add}
        </button>
      </form>
      {failure}
      {loaded.state === "failed" && <ErrorText>{explain(loaded.error)}</ErrorText>}
      {loaded.state === "ready" && (
        <ul className="shares">
          {loaded.value.shares.length === 0 && <li className="quiet">{words.share.nobody}</li>}
          {loaded.value.shares.map(({ email, name, role }) => (
            <li key={email}>
              <Avatar name={name} />
              <span className="two-lines">
                <strong>{name}</strong>
                <small>{email}</small>
              </span>
              <RoleSelect
                aria-label={words.share.roleOf(name)}
                value={role}
                onChange={({ target: { value } }) =>
                  change(() => api.share(documentId, email, value as SharedRole))
                }
              />
              <IconButton
                icon={X}
                label={words.share.remove(name)}
                onClick={() => change(() => api.unshare(documentId, email))}
              />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function RoleSelect(props: ComponentProps<"select">) {
  const { roles } = useWords();
  return (
    <select {...props}>
      {SHARED_ROLES.map((role) => (
        <option key={role} value={role}>
          {roles[role]}
        </option>
      ))}
    </select>
  );
}
