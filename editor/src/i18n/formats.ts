import { language } from "./language";

/** Gives the chosen language with the browser's region, so that a date reads as it does at home. */
const locale = () =>
  navigator.languages.find((tag) => tag.startsWith(language.get())) ?? language.get();

/** Writes the time alone for today, and else the date. */
export function formatMoment(iso: string): string {
  const moment = new Date(iso);
  const isToday = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(
    locale(),
    isToday ? { timeStyle: "short" } : { dateStyle: "medium" },
  );
}

export const formatDateAndTime = (iso: string) =>
  new Date(iso).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

export const formatNumber = (number: number) => number.toLocaleString(locale());

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) {
    return Math.ceil(bytes / 1e3).toLocaleString(locale(), { style: "unit", unit: "kilobyte" });
  }
  const [unit, size] = bytes >= 1e9 ? ["gigabyte", 1e9] : ["megabyte", 1e6];
  return (bytes / size).toLocaleString(locale(), {
    style: "unit",
    unit,
    maximumSignificantDigits: 3,
  });
}

export const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/** Gives a shortcut written with the command key of this computer. */
export const shortcut = (key: string) => (isApple ? `⌘${key}` : `Ctrl+${key}`);
