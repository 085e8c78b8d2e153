import { X } from "lucide-react";
import { explain, explainWarnings } from "../i18n/explain";
import type { Warning } from "../i18n/problem";
import { useWords, words } from "../i18n/words";
import { Store, useStore } from "../state/store";
import { IconButton } from "./IconButton";
import { keepCaret } from "./text/keepCaret";

interface Notice {
  tone: "busy" | "done" | "warning" | "error";
  title: string;
  lines: string[];
  /** How much of the work is done, from 0 to 1. */
  progress?: Store<number>;
  action?: { label: string; run: () => void };
}

const notices = new Store<(Notice & { id: number })[]>([]);
let lastId = 0;

/** Shows a notice until it is dismissed. Returns the function that takes it away. */
export function notify(notice: Notice): () => void {
  const id = ++lastId;
  notices.set([...notices.get().filter((each) => !repeats(each, notice)), { ...notice, id }]);
  return () => dismiss(id);
}

/** Takes every notice away, since they name documents and quote from them. */
export const dismissNotices = () => notices.set([]);

const DONE_MS = 15_000;

/** Says that something is done. The notice goes by itself, or once `undo` is asked for. */
export function notifyDone(title: string, undo?: () => unknown): () => void {
  const run = () => {
    end();
    undo?.();
  };
  const end = notify({
    tone: "done",
    title,
    lines: [],
    action: undo && { label: words().undo, run },
  });
  setTimeout(end, DONE_MS);
  return end;
}

export function notifyError(title: string, error: unknown): void {
  notify({ tone: "error", title, lines: [explain(error)] });
}

/** Lists the warnings, if any. They replace those under that title, so that they never pile up. */
export function notifyWarnings(title: string, warnings: Warning[]): void {
  const lines = explainWarnings(warnings);
  if (lines.length === 0) return;
  notices.set(notices.get().filter((notice) => notice.title !== title));
  notify({ tone: "warning", title, lines });
}

const repeats = (one: Notice, other: Notice) =>
  one.title === other.title && one.lines.join() === other.lines.join();

const dismiss = (id: number) => notices.set(notices.get().filter((notice) => notice.id !== id));

function Progress({ label, done }: { label: string; done: Store<number> }) {
  return <progress aria-label={label} value={useStore(done)} />;
}

export function Notices() {
  const words = useWords();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only cancels the browser's default
    <div className="notices" aria-live="polite" onMouseDown={keepCaret}>
      {useStore(notices).map(({ id, tone, title, lines, progress, action }) => (
        <div key={id} className="notice" data-tone={tone} role={tone === "busy" ? "none" : "alert"}>
          <div>
            <strong>{title}</strong>
            {lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
            {progress && <Progress label={title} done={progress} />}
            {action && (
              <div className="row">
                <button type="button" className="button primary" onClick={action.run}>
                  {action.label}
                </button>
              </div>
            )}
          </div>
          <IconButton icon={X} label={words.close} onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}
