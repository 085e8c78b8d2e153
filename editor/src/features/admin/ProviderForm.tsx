import { type MouseEvent, type SubmitEvent, useEffect, useRef, useState } from "react";
import {
  administration,
  type Choice,
  type EmbeddedOffer,
  KINDS,
  type Kind,
  type Provider,
  type Trial,
} from "../../api/administration";
import { useWords } from "../../core/words";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Field } from "../../ui/Field";
import { EmbeddedChoice } from "./EmbeddedModels";
import { ModelFailure, Note, SelectField } from "./parts";
import { providerWords } from "./strings/model";

const SMALLEST_CONTEXT = 4000;

type Outcome = "testing" | "saving" | "saved" | { trial: Trial } | { error: unknown } | null;

function choiceOf({ kind, url, model, context, tools, vision }: Choice): Choice {
  return { kind, url, model, context, tools, vision };
}

interface Props {
  saved: Provider;
  offer: EmbeddedOffer;
  onSaved: () => void;
}

export function ProviderForm({ saved, offer, onSaved }: Props) {
  const words = useBilingual(providerWords);
  const { save } = useWords();
  const [choice, setChoice] = useState(choiceOf(saved));
  /** Undefined keeps the stored one. */
  const [key, setKey] = useState<string>();
  const [outcome, setOutcome] = useState<Outcome>(null);
  const test = useRef<AbortController>(undefined);
  const testButton = useRef<HTMLButtonElement>(null);
  const isSaving = outcome === "saving";
  const isTesting = outcome === "testing";
  const chosen = { provider: choice, key: key ?? (saved.key === "unreadable" ? "" : undefined) };

  useEffect(() => () => test.current?.abort(), []);

  /** Shows the outcome in place of a test under way, which the server then stops too. */
  function show(next: Outcome) {
    test.current?.abort();
    setOutcome(next);
  }

  function change(to: Choice, newKey: string | undefined) {
    setChoice(to);
    setKey(newKey);
    if (!isSaving) show(null);
  }

  async function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (isSaving) return;
    show("saving");
    try {
      setChoice(choiceOf(await administration.choose(chosen)));
      setKey(undefined);
      onSaved();
      show("saved");
    } catch (error) {
      show({ error });
    }
  }

  async function onTest(event: MouseEvent<HTMLButtonElement>) {
    if (isSaving || isTesting || !event.currentTarget.form?.reportValidity()) return;
    // Testing the model in use also brings its health up to date.
    const isSaved = JSON.stringify(choice) === JSON.stringify(choiceOf(saved));
    const isInUse = saved.from_environment || (isSaved && chosen.key === undefined);
    show("testing");
    test.current = new AbortController();
    const { signal } = test.current;
    const result = await administration.test(isInUse ? undefined : chosen, signal).then(
      (trial) => ({ trial }),
      (error: unknown) => ({ error }),
    );
    if (!signal.aborted) show(result);
  }

  function onCancel() {
    show(null);
    testButton.current?.focus();
  }

  return (
    <form aria-busy={isSaving} onSubmit={onSubmit}>
      {saved.from_environment ? (
        <p className="quiet">{words.fromEnvironment}</p>
      ) : (
        <Fields saved={saved} offer={offer} choice={choice} typedKey={key} onChange={change} />
      )}
      <div className="row">
        {!saved.from_environment && (
          <button type="submit" className="button primary">
            {save}
          </button>
        )}
        <button
          ref={testButton}
          type="button"
          className="button"
          aria-disabled={isTesting}
          onClick={onTest}
        >
          {words.test}
        </button>
        {isTesting && (
          <button type="button" className="button" onClick={onCancel}>
            {words.cancelTest}
          </button>
        )}
      </div>
      <div role="status">
        <Told outcome={outcome} />
      </div>
    </form>
  );
}

interface FieldsProps {
  saved: Provider;
  offer: EmbeddedOffer;
  choice: Choice;
  typedKey: string | undefined;
  onChange: (choice: Choice, key: string | undefined) => void;
}

function Fields({ saved, offer, choice, typedKey, onChange }: FieldsProps) {
  const words = useBilingual(providerWords);
  const { kind } = choice;
  const preset = saved.presets[kind];
  const set = (part: Partial<Choice>) => onChange({ ...choice, ...part }, typedKey);
  const isMoved = choice.url.trim().replace(/\/+$/, "") !== saved.url;
  const keyState = saved.key !== "stored" ? "none" : isMoved ? "dropped" : "kept";

  /** A key typed for one provider is never carried to another. */
  function pick(next: Kind) {
    const blank = { url: saved.presets[next].url, model: "", context: null };
    const fresh = { kind: next, ...blank, tools: null, vision: null };
    onChange(next === saved.kind ? choiceOf(saved) : fresh, undefined);
  }

  return (
    <>
      <SelectField
        label={words.provider}
        value={kind}
        onChange={(event) => pick(event.target.value as Kind)}
      >
        {KINDS.map((each) => (
          <option key={each} value={each}>
            {words.kinds[each]}
          </option>
        ))}
      </SelectField>
      {kind === "embedded" && (
        <EmbeddedChoice offer={offer} chosen={choice.model} onChange={(model) => set({ model })} />
      )}
      {kind !== "embedded" && (
        <>
          <div className="admin-pair">
            <Field
              label={words.address}
              hint={kind === "mistral" ? undefined : words.addressHint}
              type="url"
              readOnly={kind === "mistral"}
              value={choice.url}
              onChange={(event) => set({ url: event.target.value })}
            />
            <Field
              label={words.name}
              hint={kind === "mistral" ? words.nameOptional : words.nameHint}
              required={kind !== "mistral"}
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
              value={choice.model}
              onChange={(event) => set({ model: event.target.value })}
            />
          </div>
          <Field
            label={preset.needs_key ? words.key : words.optionalKey}
            hint={words.keyHints[keyState]}
            type="password"
            autoComplete="new-password"
            required={preset.needs_key && keyState !== "kept"}
            value={typedKey ?? ""}
            onChange={(event) => onChange(choice, event.target.value || undefined)}
          />
          {keyState === "kept" && !preset.needs_key && (
            <label className="admin-choice">
              <input
                type="checkbox"
                checked={typedKey === ""}
                onChange={(event) => onChange(choice, event.target.checked ? "" : undefined)}
              />
              {words.removeKey}
            </label>
          )}
        </>
      )}
      <Field
        label={words.context}
        hint={kind === "ollama" ? words.ollamaContext : words.contextHint}
        type="number"
        min={SMALLEST_CONTEXT}
        required={false}
        placeholder={preset.context ? formatNumber(preset.context) : words.automatic}
        value={choice.context ?? ""}
        onChange={(event) => set({ context: Number(event.target.value) || null })}
      />
      <div className="admin-pair">
        {(kind === "embedded" ? (["tools"] as const) : (["tools", "vision"] as const)).map(
          (ability) => (
            <SelectField
              key={ability}
              label={words[ability]}
              value={String(choice[ability])}
              onChange={(event) => set({ [ability]: JSON.parse(event.target.value) })}
            >
              <option value="null">{words.automatic}</option>
              <option value="true">{words.yes}</option>
              <option value="false">{words.no}</option>
            </SelectField>
          ),
        )}
      </div>
    </>
  );
}

function Told({ outcome }: { outcome: Outcome }) {
  const words = useBilingual(providerWords);
  if (outcome === null || outcome === "saving") return null;
  if (outcome === "testing") return <Note state="advice">{words.testing}</Note>;
  if (outcome === "saved") return <Note state="ok">{words.saved}</Note>;
  if ("error" in outcome) return <ModelFailure error={outcome.error} />;
  const { calls_tools, uses_result, seconds } = outcome.trial;
  if (uses_result) return <Note state="ok">{words.works(formatNumber(seconds))}</Note>;
  return <Note state="degraded">{calls_tools ? words.ignoresResult : words.noTools}</Note>;
}
