import type { Download } from "../../api/request";
import { notify, notifyError, notifyWarnings } from "../../ui/notices";
import { words } from "../words";

/** The browser may still be reading the file well after the click. */
const DOWNLOAD_LIFETIME_MS = 60_000;

/**
 * Has the browser save what `prepare` gives, and tells of the wait, the warnings or the failure.
 */
export async function download(prepare: () => Promise<Download>): Promise<void> {
  const said = words().download;
  const done = notify({ tone: "busy", title: said.preparing, lines: [] });
  try {
    const { file, warnings } = await prepare();
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
    notifyWarnings(said.warnings, warnings);
  } catch (error) {
    notifyError(said.failed, error);
  } finally {
    done();
  }
}
