/** A document's look, and the templates that it may take. */

import type { Cause } from "../i18n/problem";
import { request, requestFile, requestJson } from "./request";
import type { Edit } from "./types";

export type Value = string | number | boolean | string[];
/** By dotted key, in millimetres, points and `#rrggbb`. */
export type Parameters = Record<string, Value>;

export interface LookField {
  key: string;
  /** In the document's language. */
  label: string;
  place: "title" | "cover" | "sheet" | "letter" | "signature" | "margin";
  lines: boolean;
  value: string;
}

export interface Style {
  font: string;
  size: number;
  color: string;
  line_spacing: number;
  before: number;
  after: number;
  indent: number;
  bold: boolean;
  italic: boolean;
  align: string;
}

export interface Look {
  template: string;
  /** The template is a saved one's copy. */
  custom: boolean;
  parameters: Parameters;
  overridden: string[];
  fields: LookField[];
  language: string;
  title: string;
  styles: Record<string, Style>;
  /** The front matter holds nothing but what the fields and the settings show. */
  plain: boolean;
  fault: string | null;
  fault_cause: Cause | null;
}

export interface LookRequest {
  template?: string;
  set?: Record<string, Value | null>;
  fields?: Record<string, string>;
  reset?: true;
  /** Nothing changes unless these fields and parameters have these texts. */
  expected?: { fields?: Record<string, string>; set?: Record<string, string> };
}

export interface Template {
  id: string;
  name: string;
  shipped: boolean;
  mine: boolean;
  shared: boolean;
  owner: string | null;
  parameters: Parameters;
}

export interface Descriptor {
  key: string;
  type: "choice" | "number" | "boolean" | "color" | "font" | "text" | "list" | "image" | "css";
  choices?: string[];
  min?: number;
  max?: number;
  step?: number;
  unit?: "mm" | "pt";
}

export interface Templates {
  templates: Template[];
  parameters: Descriptor[];
  fonts: string[];
}

export type TemplateSource = { name: string; document_id: string } | { toml: string };

export const looks = {
  read: (given: { front_matter: string; sample: string; language: string }, signal: AbortSignal) =>
    requestJson<Look>("POST", "/look", given, signal),
  change: (id: string, change: LookRequest, tab: string, signal: AbortSignal) =>
    requestJson<Edit>("POST", `/documents/${id}/look`, { ...change, tab }, signal),

  templates: () => requestJson<Templates>("GET", "/templates"),
  saveTemplate: (source: TemplateSource, replace: boolean) =>
    requestJson<Template>("POST", "/templates", { ...source, replace }),
  changeTemplate: (id: string, change: { name?: string; shared?: boolean }) =>
    request("PATCH", `/templates/${id}`, change),
  deleteTemplate: (id: string) => request("DELETE", `/templates/${id}`),
  templateFile: (id: string) => requestFile(`/templates/${id}`),
};
