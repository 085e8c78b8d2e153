import { useId } from "react";
import { api } from "../../api/api";
import type { User } from "../../api/types";
import { account } from "../../core/account/account";
import { useWords } from "../../core/words";
import { FormDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";

export default function ProfileDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const words = useWords().account;
  const id = useId();
  const submit = async (fields: Record<string, string>) =>
    account.set({ state: "signed-in", user: await api.setProfile(fields) });
  return (
    <FormDialog title={words.profile} intro={words.profileIntro} submit={submit} onClose={onClose}>
      <Field label={words.name} name="name" defaultValue={user.name} autoComplete="name" />
      <div className="field">
        <label htmlFor={id}>{words.address}</label>
        <textarea id={id} name="address" rows={4} defaultValue={user.address} />
      </div>
    </FormDialog>
  );
}
