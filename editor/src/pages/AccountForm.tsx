import type { ReactNode, SubmitEvent } from "react";
import type { User } from "../api/types";
import { signedIn } from "../shell/account";
import { PlainPage } from "../shell/PlainPage";
import { usePageTitle } from "../shell/router";
import { fieldsOf } from "../ui/Field";
import { useAction } from "../ui/useAction";

interface Props {
  title: string;
  intro: string;
  submitLabel: string;
  submit: (fields: Record<string, string>) => Promise<User>;
  children: ReactNode;
}

/** A form that ends with someone signed in. */
export function AccountForm({ title, intro, submitLabel, submit, children }: Props) {
  const { run, busy, failure } = useAction();
  usePageTitle(title);

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    void run(async () => signedIn(await submit(fields)));
  }

  return (
    <PlainPage>
      <main className="card">
        <h1>{title}</h1>
        <p className="quiet">{intro}</p>
        <form onSubmit={onSubmit}>
          {children}
          {failure}
          <button type="submit" className="button primary" disabled={busy}>
            {submitLabel}
          </button>
        </form>
      </main>
    </PlainPage>
  );
}
