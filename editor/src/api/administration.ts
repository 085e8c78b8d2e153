import { call } from "./call";
import type { Budget, ChosenProvider, Diagnostic, PresetView, ProviderView } from "./schema";

export type {
  Budget,
  CheckView as Check,
  ChosenProvider as Chosen,
  DailyUsage as Used,
  Diagnostic,
  EmbeddedModelsView as EmbeddedOffer,
  EmbeddedModelView as EmbeddedModel,
  LoggedError as LogEntry,
  MeasureView as Measure,
  MonthlyUsage as Usage,
  SemanticSearchView as SemanticSearchSettings,
  StandingView as Standing,
  TrialView as Trial,
} from "./schema";

export type Kind = ProviderView["kind"];
/** The server has a preset for every kind. */
export type Provider = ProviderView & { presets: Record<Kind, PresetView> };
export type Choice = Pick<ProviderView, "kind" | "url" | "model" | "context" | "tools" | "vision">;
export type State = Diagnostic["state"];

export const KINDS: Kind[] = ["embedded", "mistral", "ollama", "openai", "anthropic", "compatible"];

export const administration = {
  provider: () => call("GET /admin/provider") as Promise<Provider>,
  choose: (body: ChosenProvider) => call("PUT /admin/provider", { body }),
  test: (chosen: ChosenProvider | undefined, signal: AbortSignal) =>
    call("POST /admin/provider/test", { body: chosen ?? {}, signal }),
  embedded: () => call("GET /admin/embedded"),
  removeEmbedded: (model: string) => call("DELETE /admin/embedded/{model}", { path: { model } }),
  check: () => call("GET /admin/check"),
  startCheck: () => call("POST /admin/check"),
  cancelCheck: () => call("POST /admin/check/cancel"),
  semanticSearch: () => call("GET /admin/meaning"),
  chooseSemanticSearch: (model: string) => call("PUT /admin/meaning", { body: { model } }),
  usage: (month: string) => call("GET /admin/usage", { query: { month } }),
  setBudget: (body: Budget) => call("PUT /admin/budget", { body }),
  errors: () => call("GET /admin/errors"),
  health: () => call("GET /admin/health"),
};
