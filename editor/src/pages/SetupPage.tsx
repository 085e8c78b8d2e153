import { api } from "../api/api";
import { useWords } from "../i18n/language";
import { PlainPage } from "../shell/PlainPage";
import { Field } from "../ui/Field";
import { AccountForm } from "./AccountForm";

export function SetupPage({ token }: { token: string }) {
  const { setup, account } = useWords();
  if (!token) {
    return (
      <PlainPage>
        <main className="card">
          <h1>{setup.title}</h1>
          <p className="quiet">{setup.needsLink}</p>
        </main>
      </PlainPage>
    );
  }
  return (
    <AccountForm
      title={setup.title}
      intro={setup.intro}
      submitLabel={setup.submit}
      submit={(fields) => api.setUp({ ...fields, token })}
    >
      <Field label={account.name} name="name" autoComplete="name" autoFocus />
      <Field label={account.email} name="email" type="email" autoComplete="username" />
      <Field
        label={account.password}
        hint={setup.passwordHint}
        name="password"
        type="password"
        minLength={8}
        autoComplete="new-password"
      />
    </AccountForm>
  );
}
