import { Circle, CircleCheck } from "lucide-react";
import { useEffect, useState } from "react";
import type { Activity } from "../../../api/types";
import { useBilingual } from "../../../i18n/language";
import { type Entry, isUnderWay, type LiveRun } from "../entries";
import { runWords } from "../strings/run";
import { useWords } from "../words";

type Step = Activity["steps"][number];

const SILENCE_SHOWN_SECONDS = 5;
const NO_ACTIVITY: Activity = { plan: [], steps: [], progress: null, wait: null };

/**
 * Shows a run's plan, its steps and how far it is. A screen reader can read them, but is not told
 * of each change.
 */
export function RunActivity({ answer, hasDocument }: { answer: Entry; hasDocument: boolean }) {
  const words = useBilingual(runWords);
  const describe = useStepWords();
  const { live, run } = answer;
  const { plan, steps, progress, wait } = live?.soFar ?? run ?? NO_ACTIVITY;
  const isRunning = isUnderWay(answer);
  const last = steps.at(-1);
  const current = isRunning && !live?.soFar?.isWriting && !last?.refused ? last : undefined;
  const past = current ? steps.slice(0, -1) : steps;
  // The card of a simple edit, or the sources of a plain answer, tell of its one step.
  const listsSteps = past.length > (isRunning ? 0 : 1);
  const refused = past.filter((step) => step.refused).length;
  if (!isRunning && !listsSteps && plan.length === 0) return null;
  // Only a find and replace has progress with neither a step nor an open document.
  const counted = hasDocument || steps.length > 0 ? words.sections : words.documents;
  const label = progress && counted(progress.done, progress.total);
  return (
    <div className="run-activity" aria-live="off">
      {plan.length > 0 && <Plan plan={plan} />}
      {listsSteps && (
        <details>
          <summary>
            {words.steps(past.length)}
            {refused > 0 && `, ${words.someRefused(refused)}`}
          </summary>
          <ol>
            {[...past.entries()].map(([number, step]) => (
              <li key={number}>
                {describe(step)}
                {step.refused && <strong> ({words.refused})</strong>}
              </li>
            ))}
          </ol>
        </details>
      )}
      {isRunning && <p className="working">{current ? describe(current) : words.working}…</p>}
      {isRunning && wait && <ModelWait wait={wait} />}
      {isRunning && progress && label && (
        <div>
          <progress aria-label={label} max={progress.total} value={progress.done} />
          <p>{label}</p>
        </div>
      )}
      {isRunning && live && (!wait || live.isCut) && <Silence live={live} />}
    </div>
  );
}

function useStepWords(): (step: Step) => string {
  const words = useBilingual(runWords);
  const { untitled } = useWords();
  return ({ tool, title }) => {
    const name = title === null ? words.someDocument : words.quoted(title || untitled);
    // A newer server may have a tool that this page has no words for.
    return words.tools[tool as keyof typeof words.tools]?.(name) ?? words.working;
  };
}

function Plan({ plan }: Pick<Activity, "plan">) {
  const words = useBilingual(runWords);
  return (
    <ol className="plan" aria-label={words.plan}>
      {[...plan.entries()].map(([place, { text, done }]) => {
        const Icon = done ? CircleCheck : Circle;
        return (
          <li key={place} data-done={done}>
            <Icon role="img" aria-label={done ? words.done : words.toDo} />
            <span>{text}</span>
          </li>
        );
      })}
    </ol>
  );
}

/** Says what the embedded model is doing before its first word. */
function ModelWait({ wait }: { wait: NonNullable<Activity["wait"]> }) {
  const words = useBilingual(runWords);
  const { reason, ahead = 1, percent = 0 } = wait;
  if (reason === "queued") return <p>{words.queued(ahead)}</p>;
  if (reason === "loading") return <p>{words.loading}</p>;
  const label = words.reading(percent);
  return (
    <div>
      <progress aria-label={label} max={100} value={percent} />
      <p>{label}</p>
    </div>
  );
}

/** Says why nothing moves: the connection is down, or the model has been silent for so long. */
function Silence({ live }: { live: LiveRun }) {
  const words = useBilingual(runWords);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const clock = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(clock);
  }, []);
  const seconds = Math.floor((now - live.heardAt) / 1000);
  if (live.isCut) return <p>{words.reconnecting}</p>;
  if (seconds < SILENCE_SHOWN_SECONDS) return null;
  const minutes = seconds >= 60 ? `${Math.floor(seconds / 60)}\u00a0min ` : "";
  return <p>{words.silent(`${minutes}${seconds % 60}\u00a0s`)}</p>;
}
