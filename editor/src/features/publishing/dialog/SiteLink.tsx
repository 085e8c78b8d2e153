import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { useBilingual } from "../../../i18n/language";
import { Problem } from "../../../i18n/problem";
import { useAction } from "../../../ui/useAction";
import { dialogWords } from "../strings/dialog";
import { useWords } from "../words";

/** Shows the address of a published site, to follow or to copy. */
export function SiteLink({ path }: { path: string }) {
  const label = useBilingual(dialogWords).link;
  const { secret } = useWords();
  const address = useRef<HTMLSpanElement>(null);
  const [copied, setCopied] = useState("");
  const { run, failure } = useAction();

  async function copy() {
    getSelection()?.selectAllChildren(address.current as Node);
    // `navigator.clipboard` is missing on plain HTTP.
    if (!document.execCommand("copy")) throw new Problem("copy_refused");
    setCopied(path);
  }

  return (
    <>
      <div className="site-link">
        <p>
          {label}{" "}
          <a href={path} target="_blank" rel="noreferrer">
            <span ref={address}>{location.origin + path}</span>
          </a>
        </p>
        <button type="button" className="button" aria-live="polite" onClick={() => run(copy)}>
          {copied === path ? <Check /> : <Copy />}
          {copied === path ? secret.copied : secret.copy}
        </button>
      </div>
      {failure}
    </>
  );
}
