import type { RunSoFar } from "../../api/chatTurn";
import type { ChatMessage, Instruction, Turn } from "../../api/types";

/** What this tab knows of a run that is under way. */
export interface LiveRun {
  /** It is missing until the run's stream has told something. */
  soFar?: RunSoFar;
  /** When the run last said or did something, by this device's clock. */
  heardAt: number;
  /** The server is out of reach. The run goes on without this tab. */
  isCut?: boolean;
}

/** A message of the thread. One that the server has yet to store has no id. */
export interface Entry extends Omit<ChatMessage, "id"> {
  id?: string;
  /** For a question with no id: what to send to ask it again. */
  turn?: Turn;
  live?: LiveRun;
}

/** A conversation as the page holds it. It is `busy` while a run goes on, whichever tab asked. */
export interface ThreadState {
  loaded: boolean;
  error: unknown;
  messages: Entry[];
  instructions: Instruction[];
  busy: boolean;
}

export const isUnderWay = (message: Entry) => message.status === "streaming";

export const entry = (fields: Partial<Entry> & Pick<Entry, "role">): Entry => ({
  text: "",
  status: "complete",
  quote: null,
  error: null,
  run: null,
  unchanged: false,
  edit: null,
  document: null,
  attachments: [],
  citations: [],
  memories: [],
  notices: [],
  manifest: null,
  ...fields,
});
