import { api } from "../api/api";
import { useWords } from "../i18n/language";
import { Field } from "../ui/Field";
import { AccountForm } from "./AccountForm";

export function SignInPage() {
  const { signIn, account } = useWords();
  return (
    <AccountForm {...signIn} submitLabel={signIn.title} submit={api.signIn}>
      <Field label={account.email} name="email" type="email" autoComplete="username" autoFocus />
      <Field
        label={account.password}
        name="password"
        type="password"
        autoComplete="current-password"
      />
    </AccountForm>
  );
}
