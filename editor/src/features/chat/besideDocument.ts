import type { Editor } from "@tiptap/core";
import type { Citation } from "../../api/types";
import type { Provider } from "../../sync/provider";
import type { Edits } from "../review/edits";
import type { Review } from "../review/review";
import type { Entry } from "./entries";

/** What a thread can do only when a document is open beside it. */
export interface BesideDocument {
  readonly editor: Editor;
  readonly provider: Provider;
  readonly edits: Edits;
  readonly review: Review;
  /** Asks again which of an answer's sources are private, since shares may have changed. */
  citationsNow(answer: Entry): Promise<Citation[]>;
}
