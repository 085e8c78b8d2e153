import { Fragment } from "react";
import { administration, type Diagnostic, type State } from "../../api/administration";
import { causeInFrench } from "../../i18n/causes";
import { explainFailure } from "../../i18n/explain";
import { formatBytes } from "../../i18n/formats";
import { language, useBilingual } from "../../i18n/language";
import { useLoaded } from "../../ui/useLoaded";
import { ICONS, Note, NotReady } from "./parts";
import { healthWords } from "./strings/admin";
import french from "./strings/diagnosticsInFrench.json";

const RELOAD_MS = 10_000;
const WORST_FIRST: State[] = ["down", "degraded", "wrong", "advice", "ok"];

export function HealthTab() {
  const words = useBilingual(healthWords);
  const [loaded, reload] = useLoaded(["health"], administration.health, {
    refetchInterval: RELOAD_MS,
  });
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const { status, version, checks } = loaded.value;
  const overall =
    status === "ok" && checks.some(({ state }) => state === "wrong") ? "wrong" : status;
  const subjects: Record<string, string> = words.subjects;

  return (
    <>
      <Note state={overall} role="status">
        <strong>{words.overall[overall]}</strong>
      </Note>
      <ul className="admin-list">
        {WORST_FIRST.flatMap((state) => checks.filter((check) => check.state === state)).map(
          (each) => {
            const Icon = ICONS[each.state];
            return (
              <li key={each.detail} data-state={each.state}>
                <Icon />
                <div>
                  <p>
                    <strong>{subjects[each.subject]}</strong>{" "}
                    <small>{words.states[each.state]}</small>
                  </p>
                  <WithCommands text={sentenceOf(each)} />
                </div>
              </li>
            );
          },
        )}
      </ul>
      <div className="quiet">
        <WithCommands text={words.more(version)} />
      </div>
    </>
  );
}

function sentenceOf({ code, detail, values, cause }: Diagnostic): string {
  const sentence = (french as Record<string, string>)[code];
  if (language.get() === "en" || !sentence) return detail;
  return sentence.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name];
    if (name === "megabytes") return formatBytes(Number(value) * 1e6);
    if (name === "error") return explainFailure({ code: String(value), detail: "", cause });
    return (name === "cause" && cause && causeInFrench(cause)) || String(value);
  });
}

function WithCommands({ text }: { text: string }) {
  return (
    <p>
      {[...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: whole, 1: command, index }) => (
        <Fragment key={index}>{command ? <code>{command}</code> : whole}</Fragment>
      ))}
    </p>
  );
}
