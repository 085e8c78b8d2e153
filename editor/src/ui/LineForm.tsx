import type { ReactNode, SubmitEvent } from "react";
import { fieldsOf } from "./Field";
import { useAction } from "./useAction";

interface Props {
  submitLabel: string;
  isPrimary?: boolean;
  submit: (fields: Record<string, string>) => Promise<unknown>;
  children: ReactNode;
}

/** Fields and their button on one line. It empties once `submit` has succeeded. */
export function LineForm({ submitLabel, isPrimary = true, submit, children }: Props) {
  const { run, busy, failure } = useAction();

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    if (!busy) void run(() => submit(fieldsOf(form)).then(() => form.reset()));
  }

  return (
    <>
      <form className="line-form" aria-busy={busy} onSubmit={onSubmit}>
        {children}
        <button type="submit" className={isPrimary ? "button primary" : "button"}>
          {submitLabel}
        </button>
      </form>
      {failure}
    </>
  );
}
