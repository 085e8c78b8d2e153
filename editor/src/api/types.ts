export interface User {
  id: string;
  email: string;
  name: string;
  admin: boolean;
}

export const SHARED_ROLES = ["editor", "commenter", "viewer"] as const;
export type SharedRole = (typeof SHARED_ROLES)[number];
export type Role = SharedRole | "owner";

export const mayWrite = (role: Role) => role === "editor" || role === "owner";

export interface DocumentInfo {
  id: string;
  title: string;
  role: Role;
  owner: string;
  updated_at: string;
  epoch: string;
  schema_version: number;
}

export interface Warning {
  code: string;
  message: string;
}

export interface Share {
  email: string;
  name: string;
  role: SharedRole;
}

export const EXPORT_FORMATS = ["pdf", "docx", "odt", "md"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export type EditStatus = "proposed" | "applied" | "rejected" | "undone";
export type EditAction = "undo" | "accept" | "reject";

export interface DiffPart {
  op: "same" | "removed" | "added";
  text: string;
}

export interface Edit {
  id: string;
  status: EditStatus;
  changes: { diff: DiffPart[] }[];
}

export interface Failure {
  code: string;
  detail: string;
}

export interface ChatMessage {
  id: string;
  role: "user" | "assistant";
  text: string;
  status: "streaming" | "complete" | "failed" | "stopped";
  quote: string | null;
  error: Failure | null;
  edit: Edit | null;
}

/** The top-level blocks that a selection touches; `from` and `to` count from the first one. */
export interface Passage {
  index: number;
  blocks: unknown[];
  from: number;
  to: number;
}

export interface ModelInfo {
  provider: "openai" | "mistral" | "embedded";
  model: string;
  state: "ready" | "absent" | "downloading" | "failed";
  size: number | null;
  received: number;
  error: string | null;
}
