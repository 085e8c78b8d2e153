import { useEffect } from "react";
import { api } from "../api/api";
import type { ModelInfo } from "../api/types";
import { explainFailure } from "../i18n/explain";
import { formatBytes } from "../i18n/formats";
import { useWords } from "../i18n/language";
import { account } from "../shell/account";
import { useStore } from "../shell/store";
import { useLoaded } from "../shell/useLoaded";
import { ErrorText, useAction } from "../ui/useAction";

const PROGRESS_POLL_MS = 500;
const IDLE_POLL_MS = 5000;

/** Offers the embedded model until the chat has one to talk to. */
export function ModelOffer() {
  const words = useWords();
  const current = useStore(account);
  const [loaded, reload] = useLoaded(api.model);
  const { run, busy, failure } = useAction();
  const model = loaded.state === "ready" ? loaded.value : null;

  // Someone else may start the download, and a request that failed is simply made again.
  useEffect(() => {
    if (loaded.state === "loading" || model?.state === "ready") return;
    const delay = model?.state === "downloading" ? PROGRESS_POLL_MS : IDLE_POLL_MS;
    const timer = setTimeout(reload, delay);
    return () => clearTimeout(timer);
  }, [loaded, model, reload]);

  if (!model || model.state === "ready") return null;
  if (model.state === "downloading") return <Progress model={model} />;
  const failed = model.state === "failed";
  const size = model.size ? ` (${formatBytes(model.size)})` : "";
  return (
    <section className="model-offer">
      <h3>{failed ? words.model.failed : words.model.offerTitle}</h3>
      {failed ? <ErrorText>{whyFailed(model)}</ErrorText> : <p>{words.model.offer}</p>}
      {current.state === "signed-in" && current.user.admin ? (
        <button
          type="button"
          className="button primary"
          disabled={busy}
          onClick={() => run(() => api.downloadModel().then(reload))}
        >
          {failed ? words.retry : words.model.download + size}
        </button>
      ) : (
        <p>{words.model.askAdministrator}</p>
      )}
      {failure}
      {failed && <OtherProviders />}
    </section>
  );
}

function whyFailed({ error, error_code }: ModelInfo): string {
  return explainFailure({ code: `download_${error_code}`, detail: error ?? "" });
}

function Progress({ model: { received, size } }: { model: ModelInfo }) {
  const words = useWords().model;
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
  const words = useWords().model;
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
