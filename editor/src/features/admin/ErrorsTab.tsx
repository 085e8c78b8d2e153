import { useState } from "react";
import { administration, type LogEntry } from "../../api/administration";
import { useWords } from "../../core/words";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Field } from "../../ui/Field";
import { useLoaded } from "../../ui/useLoaded";
import { ICONS, NotReady } from "./parts";
import { logWords } from "./strings/admin";

const RELOAD_MS = 10_000;
const LEVELS = ["error", "warning"] as const;

interface Repeated {
  latest: LogEntry;
  count: number;
}

export function ErrorsTab() {
  const words = useBilingual(logWords);
  const [loaded, reload] = useLoaded(["errors"], administration.errors, {
    refetchInterval: RELOAD_MS,
  });
  const [sought, setSought] = useState("");
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const matching = loaded.value.errors.filter(({ request_id, message }) =>
    `${request_id ?? ""} ${message}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );

  return (
    <>
      <p className="quiet">{words.intro}</p>
      <Field
        label={words.find}
        type="search"
        required={false}
        value={sought}
        onChange={(event) => setSought(event.target.value)}
      />
      {LEVELS.map((level) => {
        const rows = folded(matching.filter((each) => each.level === level));
        return (
          <section key={level} className="admin-group">
            <h2>{words.levels[level]}</h2>
            {rows.length === 0 ? (
              <p className="quiet">{words.none}</p>
            ) : (
              <ul className="admin-list">
                {rows.map((row) => (
                  <Row key={sameness(row.latest)} {...row} />
                ))}
              </ul>
            )}
          </section>
        );
      })}
    </>
  );
}

const sameness = ({ message, trace }: LogEntry) => `${message}\n${trace}`;

/** The entries come newest first. */
function folded(entries: LogEntry[]): Repeated[] {
  const rows = new Map<string, Repeated>();
  for (const entry of entries) {
    const { latest, count } = rows.get(sameness(entry)) ?? { latest: entry, count: 0 };
    rows.set(sameness(entry), { latest, count: count + 1 });
  }
  return [...rows.values()];
}

function Row({ latest: { at, level, request_id, code, message, trace }, count }: Repeated) {
  const words = useBilingual(logWords);
  const sentences: Record<string, string> = { ...useWords().errors, ...words.codes };
  const state = level === "error" ? "down" : "advice";
  const Icon = ICONS[state];
  return (
    <li data-state={state}>
      <Icon />
      <div>
        {code && sentences[code] && <p>{sentences[code]}</p>}
        <samp lang="en">{message}</samp>
        <small>
          <time dateTime={at}>{formatDateAndTime(at)}</time>
          {count > 1 && ` · ${words.times(count)}`}
          {request_id && ` · ${words.request(request_id)}`}
        </small>
        {trace && (
          <details>
            <summary>{words.trace}</summary>
            <pre lang="en">{trace}</pre>
          </details>
        )}
      </div>
    </li>
  );
}
