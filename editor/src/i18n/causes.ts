/**
 * The French of the server's causes. Its catalogue is no part of the first load: `api/` fetches it
 * before handing over a reply that holds a cause.
 */

import type { Language } from "./language";
import type { Cause, Parameter } from "./problem";

/** A sentence, or one for each plural form of its parameter `count`. */
type Entry = string | { one: string; other: string };

interface Catalogue {
  causes: Record<string, Entry>;
  /** By code, for the notices that were stored before they had causes. */
  storedNotices: Record<string, string>;
}

/** `{name}`, or `{name:et}` and `{name:ou}` for a list whose last item is joined by that word. */
const PLACEHOLDER = /\{(\w+)(?::(et|ou))?\}/g;

let catalogue: Catalogue | undefined;

/** Fetches the catalogue if the language needs it. It resolves even if the script is out of reach. */
export async function loadCauses(tag: Language): Promise<void> {
  if (tag !== "fr" || catalogue) return;
  const loaded = await import("./causes.fr.json").catch(() => undefined);
  catalogue ??= loaded?.default;
}

export const areCausesLoaded = () => catalogue !== undefined;

export const storedNoticeInFrench = (code: string) => catalogue?.storedNotices[code];

/** Gives nothing if the catalogue lacks the cause, one inside it, or is given too few parameters. */
export function causeInFrench({ key, parameters }: Cause): string | undefined {
  const entry = catalogue?.causes[key];
  if (!entry) return undefined;
  const template = typeof entry === "string" ? entry : entry[pluralForm(parameters.count)];
  let isWhole = true;
  const sentence = template.replace(PLACEHOLDER, (_, name: string, conjunction?: string) => {
    const value = parameterInFrench(parameters[name], conjunction);
    isWhole &&= value !== undefined;
    return value ?? "";
  });
  return isWhole ? sentence : undefined;
}

const pluralForm = (count?: Parameter) =>
  new Intl.PluralRules("fr").select(Number(count)) === "one" ? "one" : "other";

function parameterInFrench(value?: Parameter, conjunction?: string): string | undefined {
  if (value === undefined || typeof value === "string") return value;
  if (typeof value === "number") return value.toLocaleString("fr");
  if (!Array.isArray(value)) return causeInFrench(value);
  const items = value.map((item) => parameterInFrench(item));
  if (!items.every((item) => item !== undefined)) return undefined;
  if (!conjunction) return items.join(", ");
  const type = conjunction === "ou" ? "disjunction" : "conjunction";
  return new Intl.ListFormat("fr", { type }).format(items);
}
