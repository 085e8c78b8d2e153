import type { DocumentInfo } from "../../api/types";
import { loadWords } from "../../i18n/catalogue";
import { language } from "../../i18n/language";
import { Provider } from "../provider";
import { DocumentTemplate } from "../template/documentTemplate";
import type { CopyStore } from "./copyStore";
import { LocalCopy } from "./localCopy";

const PATIENCE_MS = 120_000;

/** Opens a copy with no page, for as long as it takes to save it or to fail. */
export async function deliver(copyStore: CopyStore, info: DocumentInfo): Promise<"refused" | null> {
  // The page may not have its words yet, and a merge may have something to tell.
  await loadWords(language.get());
  const provider = new Provider(await LocalCopy.open(copyStore, info));
  provider.awareness.setLocalState(null);
  const template = new DocumentTemplate(info.id, provider);
  await provider
    .whenSaved(AbortSignal.timeout(PATIENCE_MS))
    .catch((error: unknown) => console.warn("A document is not saved yet.", error));
  const isRefused = provider.status.get().stop === "refused" || template.changes.refused.get()[0];
  template.destroy();
  await provider.destroy();
  return isRefused ? "refused" : null;
}
