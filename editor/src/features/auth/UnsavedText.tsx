import type { Download } from "../../api/request";
import type { DocumentInfo } from "../../api/types";
import { RescueButtons } from "../../core/offline/Rescues";
import { useWords, words } from "../../core/words";
import { CopyStore, copyKey } from "../../sync/offline/copyStore";
import { lockCopies, lockedAccounts } from "../../sync/offline/locking";
import { keepSource, keptSource, sourceKey } from "../../sync/offline/unappliedSource";
import { Banner } from "../../ui/Banner";
import { LoadFailure } from "../../ui/LoadFailure";
import { useLoaded } from "../../ui/useLoaded";

/** Some text that was typed in this browser and never reached the server. */
interface Remnant {
  key: string;
  title: string;
  prepare: () => Promise<Download>;
  discard: () => Promise<void>;
}

/**
 * Says that the browser holds unsaved text, without showing any. A person whose account is disabled
 * can never save theirs, so it is handed back once they have proven to be `disabledAccount`.
 */
export function UnsavedText({ disabledAccount }: { disabledAccount: string | null }) {
  const { offline } = useWords();
  const locked = lockedAccounts();
  if (disabledAccount && locked.includes(disabledAccount)) {
    return <Remnants accountId={disabledAccount} />;
  }
  return locked.length > 0 && <p className="quiet">{offline.locked}</p>;
}

function Remnants({ accountId }: { accountId: string }) {
  const { offline, untitled } = useWords();
  const [loaded, reload] = useLoaded(["unsaved text", accountId], () => remnantsOf(accountId));
  if (loaded.state !== "ready") return <LoadFailure of={loaded} onRetry={reload} />;
  return loaded.value.map(({ key, title, prepare, discard }) => (
    <Banner key={key} text={offline.stranded(title || untitled)}>
      <RescueButtons prepare={prepare} discard={() => discard().then(reload)} />
    </Banner>
  ));
}

async function remnantsOf(accountId: string): Promise<Remnant[]> {
  const copyStore = new CopyStore(accountId);
  await lockCopies(copyStore);
  const unsaved = new Set((await copyStore.unsaved()).map(({ copy }) => copy));
  return (await copyStore.copies()).flatMap(({ info }) => [
    ...(unsaved.has(copyKey(info)) ? [typedInPage(copyStore, info)] : []),
    ...typedInSource(accountId, info),
  ]);
}

function typedInPage(copyStore: CopyStore, info: DocumentInfo): Remnant {
  return {
    key: copyKey(info),
    title: info.title,
    prepare: async () => (await import("../../core/offline/rescue")).rescueKept(copyStore, info),
    discard: () => copyStore.remove(info, "anyway"),
  };
}

/** Gives the Markdown source that was changed and not applied, if there is any. */
function typedInSource(accountId: string, { id, title }: DocumentInfo): Remnant[] {
  const key = sourceKey(accountId, id);
  const unapplied = keptSource(key);
  if (!unapplied) return [];
  const file = new File([unapplied.after], `${title || words().untitled}.md`);
  return [
    {
      key,
      title: file.name,
      prepare: async () => ({ file, warnings: [] }),
      discard: async () => keepSource(key, null),
    },
  ];
}
