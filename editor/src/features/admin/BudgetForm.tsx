import { type SubmitEvent, useState } from "react";
import { administration, type Usage } from "../../api/administration";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { Field, fieldsOf } from "../../ui/Field";
import { useAction } from "../../ui/useAction";
import { Note, Part, SelectField } from "./parts";
import { usageWords } from "./strings/usage";

const AMOUNT = { type: "number", min: 0, max: 1e9, step: "any", required: false };

export function BudgetForm({ usage, onSaved }: { usage: Usage; onSaved: () => void }) {
  const words = useBilingual(usageWords);
  const { save } = useWords();
  const { run, busy, failure } = useAction();
  const [isSaved, setSaved] = useState(false);
  const { monthly, per_run, currency } = usage.budget;
  const prices = new Map(Object.entries(usage.budget.prices));
  const used = usage.usage.map(({ model }) => model);
  const models = [...new Set([...usage.models, ...used, ...prices.keys()])];

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    const priced = models.flatMap((model) => {
      const input = fields[`input ${model}`];
      const output = fields[`output ${model}`];
      return input || output ? [[model, { input: Number(input), output: Number(output) }]] : [];
    });
    const budget = {
      monthly: fields.monthly ? Number(fields.monthly) : null,
      per_run: fields.per_run ? Number(fields.per_run) : null,
      currency: fields.currency ?? currency,
      prices: Object.fromEntries(priced),
    };
    if (busy) return;
    void run(async () => {
      await administration.setBudget(budget);
      setSaved(true);
      onSaved();
    });
  }

  return (
    <Part title={words.budget}>
      <form aria-busy={busy} onSubmit={onSubmit} onChange={() => setSaved(false)}>
        <div className="admin-pair">
          <Field
            label={words.monthly}
            hint={words.monthlyHint}
            name="monthly"
            defaultValue={monthly ?? ""}
            {...AMOUNT}
          />
          <Field
            label={words.perRun}
            hint={words.perRunHint}
            name="per_run"
            defaultValue={per_run ?? ""}
            {...AMOUNT}
          />
        </div>
        <div className="admin-pair">
          <SelectField label={words.currency} name="currency" defaultValue={currency}>
            {[...new Set([currency, ...Intl.supportedValuesOf("currency")])].map((code) => (
              <option key={code}>{code}</option>
            ))}
          </SelectField>
        </div>
        {models.length > 0 && <p className="quiet">{words.pricesHint}</p>}
        {models.map((model) => (
          <fieldset key={model} className="admin-pair">
            <legend>{model}</legend>
            {(["input", "output"] as const).map((way) => (
              <Field
                key={way}
                label={words.prices[way]}
                name={`${way} ${model}`}
                defaultValue={prices.get(model)?.[way] ?? ""}
                {...AMOUNT}
              />
            ))}
          </fieldset>
        ))}
        <div className="row">
          <button type="submit" className="button primary">
            {save}
          </button>
        </div>
        {failure}
        <div role="status">{isSaved && <Note state="ok">{words.saved}</Note>}</div>
      </form>
    </Part>
  );
}
