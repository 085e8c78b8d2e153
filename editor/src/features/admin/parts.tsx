/** The pieces that the tabs are made of. */

import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useId } from "react";
import type { State } from "../../api/administration";
import { isSignedOut, loadAccount } from "../../core/account/account";
import { Loading } from "../../core/shell/PlainPage";
import { explain } from "../../i18n/explain";

import { LoadFailure } from "../../ui/LoadFailure";
import type { Loaded } from "../../ui/useLoaded";

export const ICONS = {
  ok: CircleCheck,
  advice: Info,
  degraded: TriangleAlert,
  wrong: TriangleAlert,
  down: CircleAlert,
};

export function Note({ state, ...props }: ComponentProps<"div"> & { state: State }) {
  const Icon = ICONS[state];
  return (
    <div className="admin-note" data-state={state}>
      <Icon />
      <div {...props} />
    </div>
  );
}

/** `outcome` says what the failure has led to. */
export function ModelFailure({ error, outcome }: { error: unknown; outcome?: string }) {
  return (
    <Note state="down" role="alert">
      {outcome && <strong>{outcome}</strong>}
      <p>{explain(error)}</p>
    </Note>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="admin-part">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function SelectField({ label, ...select }: ComponentProps<"select"> & { label: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select} />
    </div>
  );
}

/** Shows what stands in for a tab that is loading, or that could not. */
export function NotReady({ of, onRetry }: { of: Loaded<unknown>; onRetry: () => void }) {
  useEffect(() => {
    if (of.state === "failed" && isSignedOut(of.error)) void loadAccount();
  }, [of]);
  return of.state === "loading" ? <Loading /> : <LoadFailure of={of} onRetry={onRetry} />;
}
