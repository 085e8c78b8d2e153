import type { Download } from "../../api/request";
import { useStore } from "../../state/store";
import { copyKey } from "../../sync/offline/copyStore";
import type { Stranded } from "../../sync/offline/leftovers";
import { Banner } from "../../ui/Banner";
import { notifyError } from "../../ui/notices";
import { session } from "../account/account";
import { download } from "../shell/download";
import { useWords } from "../words";

interface Ways {
  prepare: () => Promise<Download>;
  discard?: () => Promise<void>;
}

export function RescueButtons({ prepare, discard }: Ways) {
  const words = useWords().offline;
  const giveUp = () =>
    confirm(words.confirmDiscard) &&
    discard?.().catch((error: unknown) => notifyError(words.notDiscarded, error));
  return (
    <>
      <button type="button" className="button" onClick={() => download(prepare)}>
        {words.download}
      </button>
      {discard && (
        <button type="button" className="button" onClick={giveUp}>
          {words.discard}
        </button>
      )}
    </>
  );
}

/** Offers the text that this browser holds and can never send. */
export function Rescues({ only = () => true }: { only?: (stranded: Stranded) => boolean }) {
  const { offline, untitled } = useWords();
  const { copyStore, leftovers } = session();
  return useStore(leftovers.stranded)
    .filter(only)
    .map(({ info, obstacle }) => (
      <Banner
        key={copyKey(info)}
        text={`${offline.stranded(info.title || untitled)} ${offline.obstacles[obstacle]}`}
      >
        <RescueButtons
          prepare={async () => (await import("./rescue")).rescueKept(copyStore, info)}
          discard={() => leftovers.discard(info)}
        />
      </Banner>
    ));
}
