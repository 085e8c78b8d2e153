/** The template that applies to a document, which the routes call its look, and the saved ones. */

import { call, download } from "./call";
import type { FrontMatter, SavedTemplateChange, TemplateEdit, TemplateView } from "./schema";

export type {
  AppliedTemplateView as AppliedTemplate,
  Descriptor,
  FieldView as TemplateField,
  Style,
  TemplateCatalogue as Templates,
  TemplateView as Template,
} from "./schema";

/** By dotted key, in millimetres, points and `#rrggbb`. */
export type Parameters = TemplateView["parameters"];
export type Value = Parameters[string];

/** A null in `set` gives a parameter its template's value again. */
export interface TemplateRequest extends Pick<TemplateEdit, "fields" | "reset" | "expected"> {
  template?: string;
  set?: Record<string, Value | null>;
}

export type TemplateSource = { name: string; document_id: string } | { toml: string };

export const templateApi = {
  read: (body: FrontMatter, signal: AbortSignal) => call("POST /look", { body, signal }),
  change: (id: string, change: TemplateRequest, tab: string, signal: AbortSignal) =>
    call("POST /documents/{id}/look", { path: { id }, body: { ...change, tab }, signal }),

  templates: () => call("GET /templates"),
  saveTemplate: (source: TemplateSource, replace: boolean) =>
    call("POST /templates", { body: { ...source, replace } }),
  changeTemplate: (id: string, body: SavedTemplateChange) =>
    call("PATCH /templates/{id}", { path: { id }, body }),
  deleteTemplate: (id: string) => call("DELETE /templates/{id}", { path: { id } }),
  templateFile: (id: string) => download("GET /templates/{id}", { path: { id } }),
};
