import type { ReactNode, SubmitEvent } from "react";
import { PlainPage } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { Field, fieldsOf } from "../../ui/Field";
import { usePageTitle } from "../../ui/router";
import { useAction } from "../../ui/useAction";
import { authWords } from "./authWords";

interface CardProps {
  title: string;
  intro: string;
  children?: ReactNode;
}

export function Card({ title, intro, children }: CardProps) {
  usePageTitle(title);
  return (
    <PlainPage>
      <main className="card">
        <h1>{title}</h1>
        <p className="quiet">{intro}</p>
        {children}
      </main>
    </PlainPage>
  );
}

interface FormProps {
  submitLabel: string;
  submit: (fields: Record<string, string>) => Promise<unknown>;
  children: ReactNode;
}

export function AccountForm({ submitLabel, submit, children }: FormProps) {
  const { run, busy, failure } = useAction();

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    void run(() => submit(fields));
  }

  return (
    <form onSubmit={onSubmit}>
      {children}
      {failure}
      <button type="submit" className="button primary" disabled={busy}>
        {submitLabel}
      </button>
    </form>
  );
}

/** The address of an invitation or a reset cannot be changed. Password managers still need it. */
export function EmailField({ fixed, autoFocus }: { fixed?: string; autoFocus?: boolean }) {
  return (
    <Field
      label={useWords().account.email}
      name="email"
      type="email"
      autoComplete="username"
      autoFocus={autoFocus}
      readOnly={fixed !== undefined}
      value={fixed}
    />
  );
}

export function NewPassword(props: { label: string; name?: string; autoFocus?: boolean }) {
  return (
    <Field
      hint={useBilingual(authWords).passwordHint}
      name="password"
      type="password"
      minLength={8}
      autoComplete="new-password"
      {...props}
    />
  );
}

export function NewAccountForm({ email, submit }: { email?: string } & Pick<FormProps, "submit">) {
  const { account } = useWords();
  return (
    <AccountForm submitLabel={useBilingual(authWords).createAccount} submit={submit}>
      <Field label={account.name} name="name" autoComplete="name" autoFocus />
      <EmailField fixed={email} />
      <NewPassword label={account.password} />
    </AccountForm>
  );
}

export function SingleSignOn({ name, next }: { name: string; next: string }) {
  const words = useBilingual(authWords);
  return (
    <div className="single-sign-on">
      <a className="button" href={`/api/openid/start?${new URLSearchParams({ next })}`}>
        {words.continueWith(name)}
      </a>
      <small>{words.or}</small>
    </div>
  );
}
