import type { PickedFile } from "../../api/request";

/** What systems and word processors leave in folders. */
const CLUTTER = /(^|\/)(\.|~\$|__MACOSX(\/|$)|(thumbs\.db|desktop\.ini)$)/i;

/**
 * Gives the files that were picked or dropped, with all that their folders hold, in the order of
 * their paths.
 */
export async function filesOf(sources: (File | FileSystemEntry)[]): Promise<PickedFile[]> {
  const found = (await Promise.all(sources.map(walk))).flat();
  const isWanted = ({ path }: PickedFile) =>
    !path.includes("/") || !CLUTTER.test(path.slice(path.indexOf("/")));
  return found.filter(isWanted).sort((one, other) => one.path.localeCompare(other.path));
}

async function walk(source: File | FileSystemEntry): Promise<PickedFile[]> {
  if (source instanceof File)
    return [{ file: source, path: source.webkitRelativePath || source.name }];
  if (source.isFile) {
    const file = await new Promise<File>((...then) =>
      (source as FileSystemFileEntry).file(...then),
    );
    return [{ file, path: source.fullPath.slice(1) }];
  }
  const reader = (source as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // Each reading gives a hundred entries at most.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...then) => reader.readEntries(...then));
    if (entries.length === 0) return found.flat();
    for (const entry of entries) if (!CLUTTER.test(entry.name)) found.push(await walk(entry));
  }
}
