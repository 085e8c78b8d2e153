import { Check, Copy } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import { Problem } from "../i18n/problem";
import { useWords } from "../i18n/words";
import { useAction } from "./useAction";

/** Shows a link or a token that the server shows once, ready to be copied. */
export function Secret({ label, hint, value }: { label: string; hint: string; value: string }) {
  const words = useWords().secret;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const { run, failure } = useAction();
  useEffect(() => {
    input.current?.focus();
    input.current?.closest(".secret")?.scrollIntoView({ block: "nearest" });
  }, [value]);

  async function copy() {
    input.current?.select();
    // `navigator.clipboard` is missing on plain HTTP.
    if (!document.execCommand("copy")) throw new Problem("copy_refused");
    setCopied(value);
  }

  return (
    <div className="field secret">
      <label htmlFor={id}>{label}</label>
      <div>
        <input
          id={id}
          ref={input}
          readOnly
          value={value}
          aria-describedby={`${id}-hint`}
          onFocus={({ target }) => target.select()}
        />
        <button type="button" className="button" aria-live="polite" onClick={() => run(copy)}>
          {copied === value ? <Check /> : <Copy />}
          {copied === value ? words.copied : words.copy}
        </button>
      </div>
      <small id={`${id}-hint`}>
        {hint} {words.once}
      </small>
      {failure}
    </div>
  );
}
