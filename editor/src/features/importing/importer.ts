import { imports } from "../../api/imports";
import { libraryChanged } from "../../api/libraryChanges";
import { projects } from "../../api/projects";
import { MOST_BYTES, type PickedFile, tooLarge } from "../../api/request";
import type { Place } from "../../api/types";
import { loadCauses } from "../../i18n/causes";
import { toFailure } from "../../i18n/explain";
import { language } from "../../i18n/language";
import { notify, notifyWarnings } from "../../ui/notices";
import { address, navigate } from "../../ui/router";
import { type Batch, batchesOf } from "./batches";
import { ImportJob } from "./importJob";
import { filesOf } from "./picking";
import { type Report, report, unsent } from "./report";
import { importWords } from "./strings/importing";

const LISTING_PAUSE_MS = 2000;
const LONGEST_PROJECT_NAME = 100;
const NOTHING: Report = {
  current: null,
  done: 0,
  total: 0,
  documents: [],
  warnings: [],
  skipped: 0,
  isCutShort: false,
};

let queue: (Batch & { place: Place })[] = [];
let isRunning = false;
let job: ImportJob | null = null;
let lastFailure = 0;

const words = () => importWords[language.get()];
const countOf = (batches: Batch[]) => batches.reduce((sum, each) => sum + each.documents.length, 0);

/** Changes the report of the import. There is no report once its owner has signed out. */
function amend(change: (now: Report) => Partial<Report>): void {
  const now = report.get();
  if (now) report.set({ ...now, ...change(now) });
}

/** Imports them after those that are waiting. A single document that gave no trouble opens. */
export async function importAll(sources: (File | FileSystemEntry)[], into: Place): Promise<void> {
  const startedAt = address.get();
  const picked = await filesOf(sources);
  const root = into.project_id ? null : soleFolder(picked);
  const files = picked.map(({ file, path }) => ({
    file,
    path: root ? path.slice(root.length + 1) : path,
  }));
  const { batches, unused } = await batchesOf(files);
  if (batches.length === 0) {
    notify({ tone: "warning", title: words().nothing, lines: [words().formats] });
    return;
  }
  // As a zip does, a folder of several documents becomes a project.
  const project =
    root && countOf(batches) > 1
      ? await projects.create(root.slice(0, LONGEST_PROJECT_NAME))
      : null;
  const place = project ? { project_id: project.id, folder_id: null } : into;

  const fits = ({ documents }: Batch) => documents.every(({ file }) => file.size <= MOST_BYTES);
  for (const { documents } of batches.filter((each) => !fits(each)))
    fail(documents, place, await tooLarge());
  const sendable = batches.filter(fits);
  if (sendable.length === 0) return;
  if (unused.length > 0) await loadCauses(language.get());
  if (!isRunning) report.set(NOTHING);
  amend(({ total, warnings }) => ({
    total: total + countOf(sendable),
    warnings: [...warnings, ...unusedWarning(unused)],
  }));
  // A path with a slash tells the server that folders were kept, so it takes no image by name alone.
  const placed = (image: PickedFile) => (root ? { ...image, path: `./${image.path}` } : image);
  queue.push(...sendable.map((each) => ({ ...each, images: each.images.map(placed), place })));
  if (isRunning) return;

  const isClean = (await sendAll()) && sendable.length === batches.length;
  const { documents, warnings, skipped, isCutShort } = report.get() ?? NOTHING;
  const wasStopped = skipped > 0 || isCutShort;
  const [only] = documents;
  if (!only && !wasStopped) report.set(null);
  if (!only || documents.length > 1 || wasStopped || !isClean || address.get() !== startedAt)
    return;
  report.set(null);
  notifyWarnings(words().withWarnings(only.file), [...only.warnings, ...warnings]);
  await navigate(`/d/${only.id}`);
}

/** Stops an import. The documents that have come in stay. */
export function stopImporting(): void {
  job?.stop();
  const left = countOf(queue);
  queue = [];
  amend(({ total, skipped }) => ({ total: total - left, skipped: skipped + left }));
}

function soleFolder(files: PickedFile[]): string | null {
  const [first, ...others] = new Set(files.map(({ path }) => /^[^/]+(?=\/)/.exec(path)?.[0]));
  return others.length === 0 ? (first ?? null) : null;
}

/** Warns of unused files in the server's own words, which the page can translate. */
function unusedWarning(images: PickedFile[]) {
  if (images.length === 0) return [];
  const names = images.map(({ path }) => path).join(", ");
  return [
    {
      code: "unused_images",
      message: `No document shows these images, which were left out: "${names}".`,
      cause: { key: "unused_images", parameters: { names } },
    },
  ];
}

const askBeforeLeaving = (event: Event) => event.preventDefault();

/** Resolves to whether no file failed. */
async function sendAll(): Promise<boolean> {
  let isClean = true;
  let listedAt = Date.now();
  isRunning = true;
  addEventListener("beforeunload", askBeforeLeaving);
  for (let next = queue.shift(); next && report.get(); next = queue.shift()) {
    isClean = (await send(next, next.place)) && isClean;
    if (Date.now() - listedAt < LISTING_PAUSE_MS) continue;
    listedAt = Date.now();
    libraryChanged();
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  queue = [];
  isRunning = false;
  amend(() => ({ current: null }));
  libraryChanged();
  return isClean;
}

async function send({ documents, images }: Batch, place: Place): Promise<boolean> {
  const name = documents[0]?.path ?? "";
  // A poll may be answered after its job has ended.
  const sending = new ImportJob((progress) => {
    if (job === sending) amend(() => ({ current: { name, ...progress } }));
  });
  job = sending;
  const isSame = (failed: string) => documents.some(({ path }) => path === failed);
  unsent.set(
    unsent.get().filter((each) => each.project_id !== place.project_id || !isSame(each.name)),
  );
  try {
    const made = await sending.run([...documents, ...images], place);
    amend((now) => ({
      documents: [...now.documents, ...made.documents],
      warnings: [...now.warnings, ...made.warnings],
      isCutShort: now.isCutShort || made.isCancelled,
    }));
    return made.failures.length === 0;
  } catch (error) {
    const { detail } = toFailure(error);
    // If the server cannot be asked, the failure is shown from here.
    const { failures } = await imports.failures().catch(() => ({ failures: [] }));
    if (report.get() && !failures.some((failure) => failure.detail === detail))
      fail(documents, place, error);
    return false;
  } finally {
    job = null;
    amend(({ done }) => ({ done: done + documents.length }));
  }
}

function fail(files: PickedFile[], { project_id }: Place, error: unknown): void {
  const failed = files.map(({ path }) => ({
    ...toFailure(error),
    id: `unsent ${++lastFailure}`,
    name: path,
    project_id,
  }));
  unsent.set([...failed, ...unsent.get()]);
}
