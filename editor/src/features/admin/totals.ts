import type { Used } from "../../api/administration";
import { language } from "../../i18n/language";

export type Total = Pick<Used, "calls" | "input_tokens" | "output_tokens" | "cost" | "estimated">;

export const NOTHING: Total = {
  calls: 0,
  input_tokens: 0,
  output_tokens: 0,
  cost: 0,
  estimated: false,
};

export const added = (one: Total, other: Total): Total => ({
  calls: one.calls + other.calls,
  input_tokens: one.input_tokens + other.input_tokens,
  output_tokens: one.output_tokens + other.output_tokens,
  cost: one.cost + other.cost,
  estimated: one.estimated || other.estimated,
});

/** Marks a figure that rests on an estimate. */
export const marked = (figure: string, estimated: boolean) =>
  estimated ? `≈\u00a0${figure}` : figure;

export function totalsBy(rows: Used[], keyOf: (row: Used) => string): Map<string, Total> {
  const totals = new Map<string, Total>();
  for (const row of rows) totals.set(keyOf(row), added(totals.get(keyOf(row)) ?? NOTHING, row));
  return totals;
}

/** Writes an amount in the reader's language. A cost under a cent must not read as nothing. */
export function formatMoney(amount: number, currency: string): string {
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 1 } : {};
  return amount.toLocaleString(language.get(), { style: "currency", currency, ...digits });
}

/** Months are like "2027-01", and in UTC as on the server. */
export const presentMonth = () => new Date().toISOString().slice(0, 7);

export function monthAfter(month: string, steps: number): string {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + steps);
  return first.toISOString().slice(0, 7);
}

export function daysOf(month: string): string[] {
  const days = Array.from({ length: 31 }, (_, n) => `${month}-${String(n + 1).padStart(2, "0")}`);
  return days.filter((day) => new Date(day) < new Date(`${monthAfter(month, 1)}-01`));
}

export const formatDay = (day: string, parts: Intl.DateTimeFormatOptions) =>
  new Date(day).toLocaleDateString(language.get(), { ...parts, timeZone: "UTC" });
