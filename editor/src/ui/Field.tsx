import { type ComponentProps, useId } from "react";

export function Field(props: ComponentProps<"input"> & { label: string; hint?: string }) {
  const { label, hint, ...input } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} required aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function CheckField(props: ComponentProps<"input"> & { label: string; hint: string }) {
  const { label, hint, ...input } = props;
  const hintId = useId();
  return (
    <div className="check-field">
      <label>
        <input type="checkbox" aria-describedby={hintId} {...input} />
        {label}
      </label>
      <small id={hintId}>{hint}</small>
    </div>
  );
}

/** Gives the text fields of a form, by name. */
export const fieldsOf = (form: HTMLFormElement) =>
  Object.fromEntries(new FormData(form)) as Record<string, string>;
