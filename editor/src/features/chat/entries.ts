import type { ChatMessage, Instruction, Progress, Turn } from "../../api/types";

/** A message of the thread. One that the server has yet to list has no id. */
export interface Entry extends Omit<ChatMessage, "id"> {
  id?: string;
  /** For a question with no id: what to send to ask it again. */
  turn?: Turn;
  progress?: Progress;
}

/** A conversation as the page holds it. */
export interface ThreadState {
  loaded: boolean;
  error: unknown;
  messages: Entry[];
  instructions: Instruction[];
  busy: boolean;
}
