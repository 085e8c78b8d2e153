import { api } from "../../api/api";
import type { ModelInfo } from "../../api/types";
import { account } from "../../core/account/account";
import { explainFailure } from "../../i18n/explain";
import { formatBytes } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { ErrorText, useAction } from "../../ui/useAction";
import { modelWords } from "./strings/model";
import { useWords } from "./words";

interface Props {
  model: ModelInfo;
  onStarted: () => void;
}

/** Lets an administrator download the embedded model, and shows everyone how that goes. */
export default function ModelDownload({ model, onStarted }: Props) {
  const words = useBilingual(modelWords);
  const { retry } = useWords();
  const current = useStore(account);
  const { run, busy, failure } = useAction();
  if (model.state === "downloading") return <Progress model={model} />;
  const failed = model.state === "failed";
  const left = model.size ? ` (${formatBytes(model.size - model.received)})` : "";
  const start = model.received ? words.resume : words.download;
  return (
    <section className="model-offer">
      <h3>{failed ? words.failed : words.offerTitle}</h3>
      {failed ? <ErrorText>{whyFailed(model)}</ErrorText> : <p>{words.offer}</p>}
      {current.state === "signed-in" && current.user.admin ? (
        <button
          type="button"
          className="button primary"
          disabled={busy}
          onClick={() => run(() => api.downloadModel().then(onStarted))}
        >
          {failed ? retry : start + left}
        </button>
      ) : (
        <p>{words.askAdministrator}</p>
      )}
      {failure}
      {failed && <OtherProviders />}
    </section>
  );
}

function whyFailed({ error, error_code, error_cause }: ModelInfo): string {
  return explainFailure({
    code: `download_${error_code}`,
    detail: error ?? "",
    cause: error_cause,
  });
}

function Progress({ model: { received, size } }: { model: ModelInfo }) {
  const words = useBilingual(modelWords);
  return (
    <section className="model-offer">
      <h3>{words.downloading}</h3>
      <progress
        aria-label={words.downloading}
        max={size ?? 1}
        value={size ? received : undefined}
      />
      {size && <p>{words.progress(formatBytes(received), formatBytes(size))}</p>}
    </section>
  );
}

function OtherProviders() {
  const words = useBilingual(modelWords);
  return (
    <>
      <p>{words.others}</p>
      <dl>
        <dt>{words.mistral}</dt>
        <dd>MISTRAL_API_KEY</dd>
        <dt>{words.compatible}</dt>
        <dd>COSCRIBE_MODEL_URL, COSCRIBE_MODEL, COSCRIBE_MODEL_KEY</dd>
      </dl>
    </>
  );
}
