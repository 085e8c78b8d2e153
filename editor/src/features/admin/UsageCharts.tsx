import "./usage.css";
import { useState } from "react";
import type { Usage } from "../../api/administration";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { usageWords } from "./strings/usage";
import {
  added,
  daysOf,
  formatDay,
  formatMoney,
  marked,
  NOTHING,
  type Total,
  totalsBy,
} from "./totals";

const MEASURES = {
  tokens: (total: Total) => total.input_tokens + total.output_tokens,
  cost: (total: Total) => total.cost,
};
const COUNTS = ["calls", "input_tokens", "output_tokens"] as const;

const percent = (part: number, whole: number) => `${whole && (100 * part) / whole}%`;

export function UsageCharts({ month, usage, budget: { currency } }: Usage) {
  const words = useBilingual(usageWords);
  const whole = usage.reduce(added, NOTHING);
  const [shown, setShown] = useState<keyof typeof MEASURES>(whole.cost ? "cost" : "tokens");
  const measure = MEASURES[shown];
  const money = (amount: number) => formatMoney(amount, currency);
  const format = shown === "cost" ? money : formatNumber;

  const byDay = totalsBy(usage, ({ day }) => day);
  const days = daysOf(month).map((day) => ({
    name: formatDay(day, { day: "numeric", month: "short" }),
    amount: measure(byDay.get(day) ?? NOTHING),
    estimated: byDay.get(day)?.estimated ?? false,
  }));
  const most = Math.max(...days.map(({ amount }) => amount));
  const told = days.map(({ name, amount, estimated }) =>
    words.onDay(name, marked(format(amount), estimated)),
  );
  const names = new Map(usage.map(({ person }) => [person?.email ?? "", person?.name]));

  return (
    <>
      <div className="usage-measures">
        {(["cost", "tokens"] as const).map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === shown}
            onClick={() => setShown(each)}
          >
            {words[each]}
            <strong>
              {marked(
                (each === "cost" ? money : formatNumber)(MEASURES[each](whole)),
                whole.estimated,
              )}
            </strong>
          </button>
        ))}
      </div>
      <div
        className="usage-days"
        role="img"
        aria-label={`${words.byDay} ${told.filter((_, n) => days[n]?.amount).join(" ; ")}`}
      >
        <small>
          {marked(
            format(most),
            days.some((day) => day.estimated && day.amount === most),
          )}
        </small>
        <div>
          {days.map(({ name, amount }, n) => (
            <span key={name} title={told[n]} style={{ height: percent(amount, most) }} />
          ))}
        </div>
        <footer>
          <small>{days[0]?.name}</small>
          <small>{days.at(-1)?.name}</small>
        </footer>
      </div>
      <Breakdown
        title={words.byPerson}
        totals={totalsBy(usage, ({ person }) => person?.email ?? "")}
        nameOf={(email) => names.get(email) ?? words.nobody}
        {...{ measure, money }}
      />
      <Breakdown
        title={words.byModel}
        totals={totalsBy(usage, ({ model }) => model)}
        nameOf={(model) => model}
        {...{ measure, money }}
      />
      {whole.estimated && <p className="quiet">{words.estimated}</p>}
    </>
  );
}

interface BreakdownProps {
  title: string;
  totals: Map<string, Total>;
  nameOf: (key: string) => string;
  measure: (total: Total) => number;
  money: (amount: number) => string;
}

/** Shows a table that is also a chart: each row has its bar. */
function Breakdown({ title, totals, nameOf, measure, money }: BreakdownProps) {
  const words = useBilingual(usageWords);
  const rows = [...totals].sort(([, one], [, other]) => measure(other) - measure(one));
  const most = Math.max(...[...totals.values()].map(measure));
  return (
    <table className="usage-table" aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {[...COUNTS, "cost" as const].map((each) => (
            <th key={each} scope="col">
              {words[each]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([key, total]) => (
          <tr key={key}>
            <th scope="row" title={key}>
              {nameOf(key)}
              <span style={{ width: percent(measure(total), most) }} />
            </th>
            {COUNTS.map((each) => (
              <td key={each}>
                {marked(formatNumber(total[each]), total.estimated && each !== "calls")}
              </td>
            ))}
            <td>{marked(money(total.cost), total.estimated)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
