/** The API's types that several features use, under the editor's names for them. */

import type { DocumentView, EditView, LinkView, RunView } from "./schema";

export type {
  Actor as User,
  AttachmentView as Attachment,
  ChangePreview,
  CitationView as Citation,
  DocumentLink,
  DocumentView as DocumentInfo,
  EditCard as Edit,
  FolderView as Folder,
  Instruction,
  Manifest,
  MemoryView as Memory,
  MessageView as ChatMessage,
  NewMessage as Turn,
  ProjectName as Project,
  Reading,
  Selected as Passage,
  Status as ModelInfo,
  TemplateDifference,
  TurnNotice as Notice,
} from "./schema";

export type Role = DocumentView["role"];
export type SharedRole = LinkView["role"];
export const SHARED_ROLES: SharedRole[] = ["editor", "commenter", "viewer"];

export const mayWrite = (role: Role) => role === "editor" || role === "owner";

export const mayComment = (role: Role) => role !== "viewer";

/** Where a document is, or is to go. */
export interface Place {
  project_id: string | null;
  folder_id: string | null;
}

export const EXPORT_FORMATS = ["pdf", "docx", "odt", "html", "md"] as const;
/** `zip` is the Markdown with its image files. */
export type ExportFormat = (typeof EXPORT_FORMATS)[number] | "zip";

export type EditStatus = EditView["status"];
export type EditAction = "undo" | "accept" | "reject" | "publish";

/** What a thread of the chat belongs to. */
export interface Chat {
  kind: "document" | "conversation";
  id: string;
}

export type Activity = Pick<RunView, "plan" | "steps" | "progress" | "wait">;
