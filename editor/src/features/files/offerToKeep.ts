import type { PickedFile } from "../../api/request";
import type { Place } from "../../api/types";
import { language } from "../../i18n/language";
import { notify } from "../../ui/notices";
import { firstLines, type Kept, keepFiles } from "./keepFiles";
import { fileWords } from "./strings/files";

/** Asks whether to keep as they are some files that were meant to become documents. */
export function offerToKeep(
  picked: PickedFile[],
  place: Place,
  onDone: (kept: Kept) => void,
): void {
  const words = fileWords[language.get()];
  function keep() {
    dismiss();
    void keepFiles(picked, place, onDone);
  }
  const dismiss = notify({
    tone: "warning",
    title: words.offer(picked.length),
    lines: firstLines(picked.map(({ path }) => path)),
    action: { label: words.keep(picked.length), run: keep },
  });
}
