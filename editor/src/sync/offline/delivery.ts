import type { DocumentInfo } from "../../api/types";
import { Provider } from "../provider";
import { DocumentTemplate } from "../template/documentTemplate";
import type { CopyStore } from "./copyStore";
import { LocalCopy } from "./localCopy";

const PATIENCE_MS = 120_000;

/** Opens a copy with no page, for as long as it takes to save it or to fail. */
export async function deliver(copyStore: CopyStore, info: DocumentInfo): Promise<"refused" | null> {
  const provider = new Provider(await LocalCopy.open(copyStore, info));
  provider.awareness.setLocalState(null);
  const look = new DocumentTemplate(info.id, provider);
  await provider
    .whenSaved(AbortSignal.timeout(PATIENCE_MS))
    .catch((error: unknown) => console.warn("A document is not saved yet.", error));
  const isRefused = provider.status.get().stop === "refused" || look.changes.refused.get()[0];
  look.destroy();
  await provider.destroy();
  return isRefused ? "refused" : null;
}
