/** Sending files to a project, one after the other, under a notice that shows how far they are. */

import { files, type KeptFile } from "../../api/files";
import { libraryChanged } from "../../api/libraryChanges";
import { isOutOfReach, MOST_BYTES, type PickedFile, tooLarge } from "../../api/request";
import type { Place } from "../../api/types";
import { signedInUser } from "../../core/account/account";
import { words as coreWords } from "../../core/words";
import { explain } from "../../i18n/explain";
import { language } from "../../i18n/language";
import { Store } from "../../state/store";
import { notify, notifyDone } from "../../ui/notices";
import { fileWords } from "./strings/files";

const MOST_NAMED = 5;

interface Failure {
  picked: PickedFile;
  error: unknown;
}

/** What each file that was sent has become. */
export type Kept = Map<PickedFile, KeptFile>;

const words = () => fileWords[language.get()];

/** Gives the lines that a notice has room for. */
export const firstLines = (lines: string[]) =>
  lines.length > MOST_NAMED ? [...lines.slice(0, MOST_NAMED), "…"] : lines;

/**
 * Keeps the files in that place of a project, and says what came of it. It never throws.
 *
 * `onDone` gets those that were kept. It is called again if the person retries those that failed.
 */
export async function keepFiles(
  sources: (File | PickedFile)[],
  place: Place,
  onDone: (kept: Kept) => void = () => {},
): Promise<void> {
  const sender = signedInUser()?.id;
  const isSameAccount = () => signedInUser()?.id === sender;
  const picked = sources.map((each) =>
    each instanceof File ? { file: each, path: each.name } : each,
  );
  const { kept, failures } = await sendAll(picked, place, isSameAccount);
  // The names of someone's files are not for whoever signs in after them.
  if (!isSameAccount()) return;
  const [first] = kept.values();
  if (first) {
    libraryChanged();
    notifyDone(words().added(first.name, kept.size));
    onDone(kept);
  }
  if (failures.length > 0) tellOf(failures, (again) => keepFiles(again, place, onDone));
}

async function sendAll(all: PickedFile[], place: Place, mayGoOn: () => boolean) {
  const progress = new Store(0);
  const stopping = new AbortController();
  const stop = { label: words().stop, run: () => stopping.abort() };
  const dismiss = notify({
    tone: "busy",
    title: words().adding(all[0]?.file.name ?? "", all.length),
    lines: [],
    progress,
    action: all.length > 1 ? stop : undefined,
  });
  const askBeforeLeaving = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", askBeforeLeaving);
  const kept: Kept = new Map();
  const failures: Failure[] = [];
  for (const [rank, picked] of all.entries()) {
    if (stopping.signal.aborted || !mayGoOn()) break;
    const onProgress = (part: number) => progress.set((rank + part) / all.length);
    try {
      if (picked.file.size > MOST_BYTES) throw await tooLarge();
      kept.set(picked, await files.add(picked, place, onProgress));
    } catch (error) {
      failures.push({ picked, error });
    }
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  dismiss();
  return { kept, failures };
}

/** Names each file with its reason, and offers to send again those that the server never got. */
function tellOf(failures: Failure[], send: (again: PickedFile[]) => unknown): void {
  const { labelled, retry } = coreWords();
  const unsent = failures.filter(({ error }) => isOutOfReach(error)).map(({ picked }) => picked);
  function sendAgain() {
    dismiss();
    send(unsent);
  }
  const dismiss = notify({
    tone: "error",
    title: words().notAdded(failures.length),
    lines: firstLines(failures.map(({ picked, error }) => labelled(picked.path) + explain(error))),
    action: unsent.length > 0 ? { label: retry, run: sendAgain } : undefined,
  });
}
