import { useState } from "react";
import { explain } from "../i18n/explain";

/** Runs a request for a control, and keeps whether it is under way and how it failed. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>(null);

  async function run(action: () => Promise<unknown>) {
    setBusy(true);
    setError(null);
    try {
      await action();
    } catch (failure) {
      setError(failure);
    } finally {
      setBusy(false);
    }
  }

  return { run, busy, failure: error ? <ErrorText>{explain(error)}</ErrorText> : null };
}

export function ErrorText({ children }: { children: string }) {
  return (
    <p className="error-text" role="alert">
      {children}
    </p>
  );
}
