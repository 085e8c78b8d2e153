import type { Editor } from "@tiptap/core";
import { mayWrite } from "../../api/types";
import { contentError } from "../../core/collaboration/collaboration";
import { useEditorState } from "../../core/editing/useEditorState";
import { RescueButtons, Rescues } from "../../core/offline/Rescues";
import { rescue } from "../../core/offline/rescue";
import { useWords } from "../../core/words";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { Banner } from "../../ui/Banner";

function ReloadButton() {
  return (
    <button type="button" className="button" onClick={() => location.reload()}>
      {useWords().reload}
    </button>
  );
}

/** Says where the text is, and what to do, when it is not reaching the server's disk. */
export function SyncBanner({ provider }: { provider: Provider }) {
  const { id, epoch } = provider.copy.info;
  return (
    <>
      {provider.copy.copyStore && (
        <Rescues only={({ info }) => info.id === id && info.epoch !== epoch} />
      )}
      <Setback provider={provider} />
    </>
  );
}

function Setback({ provider }: { provider: Provider }) {
  const { saving, retry } = useWords();
  const { copy } = provider;
  const { save, stop, loaded, unsaved, textFailing, role } = useStore(provider.standing);
  const trouble = useStore(copy.trouble);
  const whereabouts = trouble ? saving.notKept[trouble] : saving.kept;
  const prepare = () => rescue(copy);
  const discard = async () => {
    await provider.discard();
    location.reload();
  };

  if (stop) {
    const mayReturn = stop === "signed_out" || stop === "other_schema" || stop === "crashed";
    const isStranded = unsaved && !mayReturn;
    const fate = mayReturn ? whereabouts : saving.stranded;
    return (
      <Banner text={`${saving.stops[stop]} ${unsaved ? fate : ""}`}>
        {stop === "signed_out" && (
          <a className="button" href="/sign-in" target="_blank" rel="noopener">
            {saving.signIn}
          </a>
        )}
        {stop === "signed_out" ? (
          <button type="button" className="button" onClick={() => provider.reconnect()}>
            {retry}
          </button>
        ) : (
          !isStranded && <ReloadButton />
        )}
        {isStranded && <RescueButtons prepare={prepare} discard={discard} />}
        {unsaved && mayReturn && (trouble || stop === "signed_out") && (
          <RescueButtons prepare={prepare} />
        )}
      </Banner>
    );
  }
  if (unsaved && !mayWrite(role)) {
    return (
      <Banner text={`${saving.noLongerWriter} ${saving.stranded}`}>
        <RescueButtons prepare={prepare} discard={discard} />
      </Banner>
    );
  }
  if (!loaded && (save === "offline" || textFailing)) {
    return (
      <Banner text={`${textFailing ? saving.diskFailing : saving.offline} ${saving.awaited}`} />
    );
  }
  // A field that fails has a banner of its own.
  const cause = textFailing ? saving.diskFailing : save === "offline" && saving.offline;
  return (
    cause &&
    unsaved && (
      <Banner text={`${cause} ${whereabouts}`}>
        {trouble && <RescueButtons prepare={prepare} />}
      </Banner>
    )
  );
}

export function ContentBanner({ editor }: { editor: Editor }) {
  const words = useWords();
  const invalid = useEditorState(editor, () => contentError(editor.state) !== null);
  return (
    invalid && (
      <Banner text={words.page.invalidContent}>
        <ReloadButton />
      </Banner>
    )
  );
}
