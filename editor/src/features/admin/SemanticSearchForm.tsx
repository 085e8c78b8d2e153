import { type SubmitEvent, useState } from "react";
import {
  administration,
  type Provider,
  type SemanticSearchSettings,
} from "../../api/administration";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { Field, fieldsOf } from "../../ui/Field";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { ModelFailure, Note, NotReady, Part } from "./parts";
import { semanticSearchWords } from "./strings/semanticSearch";

const BUSY_MS = 1000;
const IDLE_MS = 15_000;
const WAYS = ["off", "local", "provider"] as const;

const wayOf = (model: string) => (model === "" ? "off" : model === "local" ? "local" : "provider");

export function SemanticSearchForm({ provider }: { provider: Provider }) {
  const words = useBilingual(semanticSearchWords);
  const [loaded, reload] = useLoaded(["semantic search"], administration.semanticSearch, {
    refetchInterval: ({ state: { data } }) => (data?.waiting && !data.error ? BUSY_MS : IDLE_MS),
  });
  const saved = loaded.state === "ready" ? loaded.value : null;

  return (
    <Part title={words.title}>
      <p className="quiet">{words.intro}</p>
      {!saved && <NotReady of={loaded} onRetry={reload} />}
      {saved?.from_environment && <p>{words.fromEnvironment(saved.model)}</p>}
      {saved && !saved.from_environment && (
        <Ways saved={saved} provider={provider} onSaved={reload} />
      )}
      {saved?.model && <Progress {...saved} />}
    </Part>
  );
}

function Ways(props: { saved: SemanticSearchSettings; provider: Provider; onSaved: () => void }) {
  const { saved, provider } = props;
  const words = useBilingual(semanticSearchWords);
  const [way, setWay] = useState<(typeof WAYS)[number]>(wayOf(saved.model));
  const { run, busy, failure } = useAction();
  const suggested = provider.from_environment
    ? ""
    : provider.presets[provider.kind].embedding_model;
  const hints = {
    ...words.hints,
    provider: provider.host ? words.sentTo(provider.host) : words.noProvider,
  };

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const model = { off: "", local: "local", provider: fieldsOf(event.currentTarget).model }[way];
    if (!busy) void run(() => administration.chooseSemanticSearch(model ?? "").then(props.onSaved));
  }

  return (
    <form aria-busy={busy} onSubmit={onSubmit}>
      <fieldset aria-label={words.title}>
        {WAYS.map((each) => (
          <label key={each} className="admin-choice">
            <input
              type="radio"
              name="way"
              checked={each === way}
              disabled={each === "provider" && !provider.host}
              onChange={() => setWay(each)}
            />
            <span>
              {words.ways[each]}
              <small>{hints[each]}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {way === "provider" && (
        <Field
          label={words.name}
          name="model"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          defaultValue={wayOf(saved.model) === "provider" ? saved.model : suggested}
        />
      )}
      <div className="row">
        <button type="submit" className="button">
          {words.apply}
        </button>
      </div>
      {failure}
    </form>
  );
}

function Progress({ waiting, error, error_code, error_cause }: SemanticSearchSettings) {
  const words = useBilingual(semanticSearchWords);
  const [most, setMost] = useState(waiting);
  if (waiting > most) setMost(waiting);
  if (error_code)
    return (
      <ModelFailure
        error={Problem.of({ code: error_code, detail: error ?? "", cause: error_cause })}
      />
    );
  if (waiting === 0) return <Note state="ok">{words.ready}</Note>;
  return (
    <Note state="advice">
      <p>{words.waiting(formatNumber(waiting))}</p>
      <progress aria-label={words.title} max={most} value={most - waiting} />
    </Note>
  );
}
