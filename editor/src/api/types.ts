import type { JSONContent } from "@tiptap/core";
import type { Cause, Failure } from "../i18n/problem";

export interface User {
  id: string;
  email: string;
  name: string;
  /** Postal, on several lines. */
  address: string;
  admin: boolean;
  /** Whether the chat's edits wait to be accepted. */
  review: boolean;
  /** Someone who only uses single sign-on has none. */
  has_password: boolean;
}

export const SHARED_ROLES = ["editor", "commenter", "viewer"] as const;
export type SharedRole = (typeof SHARED_ROLES)[number];
export type Role = SharedRole | "owner";

export const mayWrite = (role: Role) => role === "editor" || role === "owner";

export const mayComment = (role: Role) => role !== "viewer";

export interface Project {
  id: string;
  name: string;
}

export interface Folder {
  id: string;
  name: string;
  parent_id: string | null;
}

/** Where a document is, or is to go. */
export interface Place {
  project_id: string | null;
  folder_id: string | null;
}

export interface DocumentInfo {
  id: string;
  title: string;
  role: Role;
  owner: string;
  project: Project | null;
  folder_id: string | null;
  pinned: boolean;
  created_at: string;
  updated_at: string;
  epoch: string;
  schema_version: number;
}

export const EXPORT_FORMATS = ["pdf", "docx", "odt", "html", "md"] as const;
/** `zip` is the Markdown with its image files. */
export type ExportFormat = (typeof EXPORT_FORMATS)[number] | "zip";

export type EditStatus = "proposed" | "applied" | "rejected" | "undone";
export type EditAction = "undo" | "accept" | "reject" | "publish";

export interface DiffPart {
  op: "same" | "removed" | "added";
  text: string;
}

export interface LookDifference {
  kind: "template" | "parameter" | "field";
  key: string;
  label: string | null;
  before: string;
  after: string;
}

export interface Edit {
  id: string;
  status: EditStatus;
  reason:
    | "review"
    | "large_removal"
    | "guess"
    | "comment"
    | "other_document"
    | "incomplete"
    | "private_source"
    | null;
  document_id: string;
  /** Its document's, and only if that is not the open one. */
  title?: string;
  changes: { status: EditStatus; diff: DiffPart[]; look?: LookDifference[] }[];
}

/** Where a proposed change would land: `after` replaces `blocks`, which start at block `index`. */
export interface ChangePreview {
  number: number;
  index: number;
  blocks: JSONContent[];
  after: JSONContent[];
}

export interface ChatMessage {
  id: string;
  role: "user" | "assistant";
  text: string;
  status: "streaming" | "complete" | "failed" | "stopped";
  quote: string | null;
  error: Failure | null;
  edit: Edit | null;
  document: DocumentLink | null;
  attachments: Attachment[];
  citations: Citation[];
  memories: Memory[];
  notices: Notice[];
  manifest: Manifest | null;
}

export interface Attachment {
  id: string;
  name: string;
  characters: number;
}

/** A passage of a document, which has a `path`, or else of an attachment. */
export interface Citation {
  number: number;
  title: string;
  heading: string;
  quote: string;
  document_id: string | null;
  attachment_id: string | null;
  /** It quotes the passage, so it is only for following, never for writing down. */
  path: string | null;
  /** Some reader of the open document may not read this one. */
  private: boolean;
}

/** How many passages the model was shown, from how many documents, out `of` how many. */
export interface Reading {
  passages: number;
  documents: number;
  of: number;
}

export interface Memory {
  id: string;
  text: string;
  kept: boolean;
}

export type DocumentLink = Pick<DocumentInfo, "id" | "title">;

export interface Notice {
  code: "sections_kept" | "changes_dropped" | "no_change" | "kept_private" | "budget_low";
  count: number;
}

export interface Progress {
  done: number;
  total: number;
}

export interface Instruction {
  subject: string;
  text: string;
}

export interface Manifest {
  blocks: string[];
  tools: string[];
  calls: {
    model: string;
    input_tokens: number;
    output_tokens: number;
    estimated: boolean;
    first_token_seconds: number | null;
  }[];
  seconds: number;
  read?: Reading;
}

export interface Turn {
  message: string;
  attachments?: string[];
  tab?: string;
  selection?: Passage;
  action?: "correct" | "shorten" | "rephrase" | "translate";
  language?: "en" | "fr";
  /** The id of the question that it takes the place of. */
  replaces?: string;
  /** The thread to address. */
  comment?: string;
  /** Its edit is to be a proposal that everyone sees. */
  suggest?: boolean;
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
  error_code: "refused" | "unreachable" | "disk" | null;
  error_cause: Cause | null;
}
