import { imports } from "../../api/imports";
import type { Job } from "../../api/jobs";
import { libraryChanged } from "../../api/libraryChanges";
import { projects } from "../../api/projects";
import { MOST_BYTES, type PickedFile, tooLarge } from "../../api/request";
import type { Place } from "../../api/types";
import { loadCauses } from "../../i18n/causes";
import { toFailure } from "../../i18n/explain";
import { language } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { notify, notifyWarnings } from "../../ui/notices";
import { address, navigate } from "../../ui/router";
import { type Batch, batchesOf } from "./batches";
import { type Ending, ImportJob } from "./importJob";
import { forgetLeftOut, noteLeftOut, offerLeftOut } from "./leftOut";
import { filesOf } from "./picking";
import { type Report, report, signOuts, unsent } from "./report";
import { importWords } from "./strings/importing";

const LISTING_PAUSE_MS = 2000;
const LONGEST_PROJECT_NAME = 100;
/** The statuses of a refusal that is about what a file holds. */
const UNREADABLE = [413, 422];
const NOTHING: Report = {
  current: null,
  done: 0,
  total: 0,
  documents: [],
  warnings: [],
  skipped: 0,
  isCutShort: false,
};

/** One upload to send, or one job to follow. */
interface Task {
  name: string;
  /** The documents that it stands for in the count. */
  count: number;
  jobId?: string;
  /** Resolves to what it has imported, or to null if it failed. */
  run: (job: ImportJob) => Promise<Ending | null>;
}

/** The tasks that this tab is working through for whoever is signed in. */
interface Work {
  waiting: Task[];
  job: ImportJob | null;
}

let work: Work | null = null;
let lastFailure = 0;

signOuts.subscribe(() => {
  work?.job?.abandon();
  work = null;
  forgetLeftOut();
  removeEventListener("beforeunload", askBeforeLeaving);
});

const words = () => importWords[language.get()];
const countOf = (batches: Batch[]) => batches.reduce((sum, each) => sum + each.documents.length, 0);
const countOfTasks = (tasks: Task[]) => tasks.reduce((sum, task) => sum + task.count, 0);

/** Changes the report of the import. There is no report once its owner has signed out. */
function amend(change: (now: Report) => Partial<Report>): void {
  const now = report.get();
  if (now) report.set({ ...now, ...change(now) });
}

/** Imports them after those that are waiting. A single document that gave no trouble opens. */
export async function importAll(
  sources: (File | FileSystemEntry)[],
  into: Place,
  placeName: string,
): Promise<void> {
  const startedAt = address.get();
  const picked = await filesOf(sources);
  const folder = soleFolder(picked);
  // As in a zip, a folder that only repeats the name of its place is not made again.
  const isMade = into.project_id && nameKey(folder ?? "") !== nameKey(placeName);
  const root = isMade ? null : folder;
  const files = picked.map(({ file, path }) => ({
    file,
    path: root ? path.slice(root.length + 1) : path,
  }));
  const { batches, unused } = await batchesOf(files);
  if (batches.length === 0) {
    noteLeftOut(unused, into);
    if (offerLeftOut()) return;
    notify({ tone: "warning", title: words().nothing, lines: [words().formats] });
    return;
  }
  // As a zip does, a folder of several documents becomes a project.
  const project =
    root && !into.project_id && countOf(batches) > 1
      ? await projects.create(root.slice(0, LONGEST_PROJECT_NAME))
      : null;
  const place = project ? { project_id: project.id, folder_id: null } : into;

  const fits = ({ documents }: Batch) => documents.every(({ file }) => file.size <= MOST_BYTES);
  for (const { documents } of batches.filter((each) => !fits(each)))
    fail(documents, place, await refusalOf(documents));
  const sendable = batches.filter(fits);
  if (sendable.length === 0) return;
  if (unused.length > 0) await loadCauses(language.get());
  noteLeftOut(unused, place);
  // A path with a slash tells the server that folders were kept, so it takes no image by name alone.
  const placed = (image: PickedFile) => (root ? { ...image, path: `./${image.path}` } : image);
  const tasks = sendable.map((batch) =>
    uploading({ ...batch, images: batch.images.map(placed) }, place),
  );
  const isClean = await perform(tasks, unusedWarning(unused));
  if (isClean === null) return;
  const { documents, warnings, skipped, isCutShort } = report.get() ?? NOTHING;
  const wasStopped = skipped > 0 || isCutShort;
  const [only] = documents;
  const hasFiles = warnings.some(({ code }) => code === "zip_of_files_only");
  if (!only && !wasStopped && !hasFiles) report.set(null);
  const isWhole = isClean && sendable.length === batches.length && !wasStopped;
  if (!only || documents.length > 1 || !isWhole || address.get() !== startedAt) return;
  report.set(null);
  notifyWarnings(words().withWarnings(only.file), [...only.warnings, ...warnings]);
  await navigate(`/d/${only.id}`);
}

/** Shows the progress of jobs that another tab began, unless this one is importing already. */
export async function followAll(running: Job[]): Promise<void> {
  if (work) return;
  const tasks = running.map(
    ({ id, title }): Task => ({
      name: title,
      count: 1,
      jobId: id,
      // The server lists the files of a job that fails.
      run: (job) => job.follow().catch(() => null),
    }),
  );
  await perform(tasks, []);
}

/** Stops an import. The documents that have come in stay. */
export function stopImporting(): void {
  if (!work) return;
  work.job?.stop();
  const left = countOfTasks(work.waiting.filter(({ jobId }) => !jobId));
  work.waiting = work.waiting.filter(({ jobId }) => jobId);
  amend(({ total, skipped }) => ({ total: total - left, skipped: skipped + left }));
}

/** Refuses files that are too large as the server would. For a zip, that says what to do. */
async function refusalOf(files: PickedFile[]): Promise<Problem> {
  const plain = await tooLarge();
  if (!files.some(({ path }) => path.toLowerCase().endsWith(".zip"))) return plain;
  const megabytes = MOST_BYTES / 1e6;
  return Problem.of({
    code: "too_large",
    detail:
      `This is over the limit of ${megabytes} MB. If it is a project's zip, download the ` +
      "project with its documents only, import that, and then add its files.",
    cause: { key: "import_too_large", parameters: { megabytes } },
  });
}

const nameKey = (name: string) => name.normalize().toLowerCase().trim().replace(/\s+/g, " ");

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

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}

/**
 * Does the tasks after those that are waiting, and resolves to whether no file failed.
 *
 * It resolves to null if they joined others, or if their owner signed out meanwhile.
 */
async function perform(tasks: Task[], warnings: Report["warnings"]): Promise<boolean | null> {
  if (!work) report.set(NOTHING);
  amend((now) => ({
    total: now.total + countOfTasks(tasks),
    warnings: [...now.warnings, ...warnings],
  }));
  if (tasks.some(({ jobId }) => !jobId)) addEventListener("beforeunload", askBeforeLeaving);
  if (work) {
    work.waiting.push(...tasks);
    return null;
  }

  const own: Work = { waiting: [...tasks], job: null };
  work = own;
  let isClean = true;
  let listedAt = Date.now();
  for (let task = own.waiting.shift(); task; task = own.waiting.shift()) {
    const { name, count, jobId } = task;
    own.job = new ImportJob((progress) => amend(() => ({ current: { name, ...progress } })), jobId);
    const ending = await task.run(own.job);
    own.job.abandon(); // A poll may still be on its way.
    if (work !== own) return null;
    amend((now) => ({
      done: now.done + count,
      documents: [...now.documents, ...(ending?.documents ?? [])],
      warnings: [...now.warnings, ...(ending?.warnings ?? [])],
      isCutShort: now.isCutShort || Boolean(ending?.isCutShort),
    }));
    isClean &&= ending?.failures.length === 0;
    if (Date.now() - listedAt < LISTING_PAUSE_MS) continue;
    listedAt = Date.now();
    libraryChanged();
  }
  removeEventListener("beforeunload", askBeforeLeaving);
  work = null;
  offerLeftOut();
  amend(() => ({ current: null }));
  libraryChanged();
  return isClean;
}

function uploading({ documents, images }: Batch, place: Place): Task {
  const isSame = (name: string) => documents.some(({ path }) => path === name);

  async function run(job: ImportJob): Promise<Ending | null> {
    const signOutsBefore = signOuts.get();
    const isSameAccount = () => signOuts.get() === signOutsBefore;
    unsent.set(
      unsent.get().filter((each) => each.project_id !== place.project_id || !isSame(each.name)),
    );
    try {
      const made = await job.run([...documents, ...images], place);
      const hasFailed = ({ path }: PickedFile) => made.failures.some(({ name }) => name === path);
      if (isSameAccount()) noteLeftOut(documents.filter(hasFailed), place);
      return made;
    } catch (error) {
      const { detail } = toFailure(error);
      const isUnreadable = error instanceof Problem && UNREADABLE.includes(error.status);
      if (isSameAccount() && isUnreadable) noteLeftOut(documents, place);
      // If the server cannot be asked, the failure is shown from here.
      const { failures } = await imports.failures().catch(() => ({ failures: [] }));
      const isListed = failures.some((failure) => failure.detail === detail);
      if (isSameAccount() && !isListed) fail(documents, place, error);
      return null;
    }
  }

  return { name: documents[0]?.path ?? "", count: documents.length, run };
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
