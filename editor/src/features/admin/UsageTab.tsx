import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { administration, type Usage } from "../../api/administration";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { useLoaded } from "../../ui/useLoaded";
import { BudgetForm } from "./BudgetForm";
import { Note, NotReady } from "./parts";
import { usageWords } from "./strings/usage";
import { formatDay, formatMoney, marked, monthAfter, presentMonth } from "./totals";
import { UsageCharts } from "./UsageCharts";

const WARNING_SHARE = 0.8;

export function UsageTab() {
  const words = useBilingual(usageWords);
  const [month, setMonth] = useState(presentMonth);
  const [loaded, reload] = useLoaded(["usage", month], () => administration.usage(month));
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const usage = loaded.value;
  const isPresent = month === presentMonth();

  return (
    <>
      <Spending {...usage} />
      <section className="admin-part">
        <header>
          <h2 aria-live="polite">
            {formatDay(`${usage.month}-01`, { month: "long", year: "numeric" })}
          </h2>
          <IconButton
            icon={ChevronLeft}
            label={words.earlier}
            onClick={() => setMonth(monthAfter(month, -1))}
          />
          <IconButton
            icon={ChevronRight}
            label={words.later}
            aria-disabled={isPresent}
            onClick={() => isPresent || setMonth(monthAfter(month, 1))}
          />
        </header>
        {usage.usage.length > 0 ? (
          <UsageCharts {...usage} />
        ) : (
          <p className="quiet">{words.none}</p>
        )}
      </section>
      <BudgetForm usage={usage} onSaved={reload} />
    </>
  );
}

function Spending({ budget, spent, spent_is_estimated, share, models }: Usage) {
  const { monthly, currency, prices } = budget;
  const words = useBilingual(usageWords);
  if (monthly === null) return null;
  const state = share >= 1 ? "down" : share >= WARNING_SHARE ? "degraded" : "ok";
  const unpriced = models.filter((model) => !Object.hasOwn(prices, model));
  const used = marked(formatMoney(spent, currency), spent_is_estimated);
  const limit = formatMoney(monthly, currency);
  return (
    <>
      <Note state={state}>
        <strong>{words.spent(used, limit, Math.floor(share * 100))}</strong>
        <progress aria-label={words.monthly} value={Math.min(share, 1)} />
        {state !== "ok" && <p>{state === "down" ? words.stopped : words.nearly}</p>}
      </Note>
      {unpriced.length > 0 && <Note state="degraded">{words.unpriced(unpriced.join(", "))}</Note>}
    </>
  );
}
