import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { closeView, openView, useQuery } from "../../ui/router";

const TYPING_PAUSE_MS = 150;
const LONGEST = 200;

/** Shows the search box. What is typed here goes into the address, as `?q=`. */
export function SearchBox({ label }: { label: string }) {
  const asked = useQuery("q");
  const box = useRef<HTMLInputElement>(null);
  /** What the address does not have yet. */
  const [typed, setTyped] = useState<string | null>(null);

  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => {
      if (typed) openView("q", typed);
      else closeView("q");
      setTyped(null);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  useEffect(() => {
    function onKey(event: globalThis.KeyboardEvent) {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      box.current?.select();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  function toResults(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    document.querySelector<HTMLElement>(".results li a")?.focus();
  }

  return (
    <search className="search-box">
      <Search />
      <input
        ref={box}
        type="search"
        // biome-ignore lint/a11y/noAutofocus: only for someone who came here to search
        autoFocus={asked !== null}
        aria-label={label}
        placeholder={label}
        maxLength={LONGEST}
        value={typed ?? asked ?? ""}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={toResults}
      />
    </search>
  );
}
