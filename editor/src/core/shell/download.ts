import type { Download } from "../../api/request";
import { words } from "../../i18n/language";
import { notify, notifyError, notifyWarnings } from "../../ui/notices";

/** The browser may still be reading the file well after the click. */
const DOWNLOAD_LIFETIME_MS = 60_000;

/** Has the browser save what `prepare` gives, and tells of the wait, the warnings or the failure. */
export async function download(prepare: () => Promise<Download>): Promise<void> {
  const { exporting } = words();
  const done = notify({ tone: "busy", title: exporting.preparing, lines: [] });
  try {
    const { file, warnings } = await prepare();
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
    notifyWarnings(exporting.warnings, warnings);
  } catch (error) {
    notifyError(exporting.failed, error);
  } finally {
    done();
  }
}
