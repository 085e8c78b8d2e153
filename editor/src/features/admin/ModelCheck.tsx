/** Checks the model in use on built-in requests, and says what follows from the result. */

import { administration, type Check, type Measure, type Standing } from "../../api/administration";
import { formatDateAndTime, formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { ModelFailure, Note, NotReady, Part } from "./parts";
import { checkWords } from "./strings/check";

export const CHECK_KEY = ["model check"];
const BUSY_MS = 1000;
const IDLE_MS = 5000;
/** These say no more than the fault does. */
const PLAIN_DETAILS = ["changed", "not changed"];

const isRunning = (check?: Check) => ["waiting", "running"].includes(check?.job?.status ?? "");
const percent = (share: number) => Math.round(100 * share);

/** `host` is the provider's, and is empty for the embedded model. */
export function ModelCheck({ host }: { host: string }) {
  const words = useBilingual(checkWords);
  const [loaded, reload] = useLoaded(CHECK_KEY, administration.check, {
    refetchInterval: ({ state }) => (isRunning(state.data) ? BUSY_MS : IDLE_MS),
  });
  return (
    <Part title={words.title}>
      {loaded.state === "ready" ? (
        <Body check={loaded.value} host={host} onChange={reload} />
      ) : (
        <NotReady of={loaded} onRetry={reload} />
      )}
    </Part>
  );
}

function Body({ check, host, onChange }: { check: Check; host: string; onChange: () => void }) {
  const words = useBilingual(checkWords);
  const { run, busy, failure } = useAction();
  const { standing, result, job } = check;
  const running = isRunning(check);

  function onClick() {
    const request = running ? administration.cancelCheck : administration.startCheck;
    if (!busy) void run(() => request().then(onChange));
  }

  return (
    <>
      <p className="quiet">{words.intro(check.requests)}</p>
      <div role="status">
        {standing ? (
          <Verdict standing={standing} isChecked={result !== null} />
        ) : (
          <Note state="advice">{words.noModel}</Note>
        )}
      </div>
      {result?.measures.map((measure) => (
        <Figures key={measure.path} measure={measure} />
      ))}
      {result && <p className="quiet">{words.checkedOn(formatDateAndTime(result.checked_at))}</p>}
      {running && <Progress check={check} />}
      {job?.error && <ModelFailure error={Problem.of(job.error)} outcome={words.stopped} />}
      {standing && <p>{host ? words.charged(host, check.requests) : words.slow}</p>}
      {(standing || running) && (
        <div className="row">
          <button type="button" className="button" onClick={onClick}>
            {running ? words.cancel : words.start}
          </button>
        </div>
      )}
      {failure}
    </>
  );
}

function Verdict({ standing, isChecked }: { standing: Standing; isChecked: boolean }) {
  const words = useBilingual(checkWords);
  const { passed, trusted, path, imposed } = standing;
  const verdict = passed ? "passed" : isChecked ? "notPassed" : "unchecked";
  const states = { passed: "ok", notPassed: "degraded", unchecked: "advice" } as const;
  const edits = !trusted ? "proposed" : verdict === "notPassed" ? "appliedAnyway" : "applied";
  return (
    <Note state={states[verdict]}>
      <strong>{words.verdicts[verdict]}</strong>
      <p>
        {words.ways[path]} {imposed && words.imposed} {words.edits[edits]}
      </p>
    </Note>
  );
}

function Progress({ check: { job, measuring } }: { check: Check }) {
  const words = useBilingual(checkWords);
  const { done = 0, total = null } = job?.progress ?? {};
  return (
    <Note state="advice">
      <p>
        {measuring && total ? words.progress(words.paths[measuring], done, total) : words.starting}
      </p>
      <progress aria-label={words.title} max={total ?? 1} value={total ? done : undefined} />
    </Note>
  );
}

function Figures({ measure }: { measure: Measure }) {
  const words = useBilingual(checkWords);
  const { asked, total, right, misses, median_seconds, tokens_per_second } = measure;
  return (
    <section className="admin-measure">
      <h3>{words.paths[measure.path]}</h3>
      {asked < total && <p className="quiet">{asked ? words.givenUp(asked) : words.refused}</p>}
      {asked > 0 && (
        <dl>
          <div>
            <dt>{words.right}</dt>
            <dd>
              {words.score(right, asked, percent(right / asked))}
              <small>{words.interval(percent(measure.low), percent(measure.high))}</small>
            </dd>
          </div>
          <div>
            <dt>{words.wrongEdits}</dt>
            <dd>{measure.wrong_edits}</dd>
          </div>
          <div>
            <dt>{words.speed}</dt>
            <dd>
              {words.seconds(formatNumber(median_seconds ?? 0))}
              {tokens_per_second && <small>{words.rate(formatNumber(tokens_per_second))}</small>}
            </dd>
          </div>
        </dl>
      )}
      {misses.length > 0 && (
        <details>
          <summary>{words.misses(misses.length)}</summary>
          <ul>
            {misses.map((miss) => (
              <li key={miss.id}>
                <q>{miss.message}</q>
                <small>
                  {words.faults[miss.fault]}{" "}
                  {!PLAIN_DETAILS.includes(miss.detail) && <samp lang="en">{miss.detail}</samp>}
                </small>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
