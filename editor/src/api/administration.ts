import type { Cause } from "../i18n/problem";
import { request, requestJson } from "./request";

export const KINDS = [
  "embedded",
  "mistral",
  "ollama",
  "openai",
  "anthropic",
  "compatible",
] as const;
export type Kind = (typeof KINDS)[number];

export interface Choice {
  kind: Kind;
  url: string;
  model: string;
  context: number | null;
  tools: boolean | null;
  vision: boolean | null;
}

interface Preset {
  url: string;
  context: number | null;
  needs_key: boolean;
  embedding_model: string;
}

export interface Provider extends Choice {
  /** Where text is sent: empty if the model runs on the server. */
  host: string;
  key: "none" | "stored" | "unreadable";
  from_environment: boolean;
  presets: Record<Kind, Preset>;
}

/** With no `key`, the stored one stays if the address does. */
export interface Chosen {
  provider: Choice;
  key?: string;
}

export interface Trial {
  calls_tools: boolean;
  seconds: number;
}

export interface SemanticSearchSettings {
  model: string;
  from_environment: boolean;
  waiting: number;
  error: string | null;
  error_code: string | null;
  error_cause: Cause | null;
}

export interface Used {
  day: string;
  person: { name: string; email: string } | null;
  model: string;
  calls: number;
  input_tokens: number;
  output_tokens: number;
  cost: number;
}

export interface Budget {
  monthly: number | null;
  currency: string;
  prices: Record<string, { input: number; output: number }>;
}

export interface Usage {
  month: string;
  usage: Used[];
  /** Those in use that a provider runs. */
  models: string[];
  budget: Budget;
  spent: number;
  share: number;
}

export interface LogEntry {
  at: string;
  level: "error" | "warning";
  request_id: string | null;
  code: string | null;
  message: string;
  trace: string | null;
}

type Status = "ok" | "degraded" | "down";
export type State = Status | "advice" | "wrong";

export interface Diagnostic {
  subject: string;
  code: string;
  state: State;
  detail: string;
  values: Record<string, string | number>;
  cause: Cause | null;
}

export const administration = {
  provider: () => requestJson<Provider>("GET", "/admin/provider"),
  choose: (chosen: Chosen) => requestJson<Provider>("PUT", "/admin/provider", chosen),
  test: (chosen?: Chosen) => requestJson<Trial>("POST", "/admin/provider/test", chosen),
  semanticSearch: () => requestJson<SemanticSearchSettings>("GET", "/admin/meaning"),
  chooseSemanticSearch: (model: string) => request("PUT", "/admin/meaning", { model }),
  usage: (month: string) => requestJson<Usage>("GET", `/admin/usage?month=${month}`),
  setBudget: (budget: Budget) => request("PUT", "/admin/budget", budget),
  errors: () => requestJson<{ errors: LogEntry[] }>("GET", "/admin/errors"),
  health: () =>
    requestJson<{ status: Status; version: string; checks: Diagnostic[] }>("GET", "/admin/health"),
};
