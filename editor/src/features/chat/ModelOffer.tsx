import { Suspense, useEffect } from "react";
import { api } from "../../api/api";
import { lazyPart } from "../../ui/upgrade";
import { useLoaded } from "../../ui/useLoaded";

const ModelDownload = lazyPart(() => import("./ModelDownload"));

const PROGRESS_POLL_MS = 500;
const IDLE_POLL_MS = 5000;

/** Offers the embedded model until the chat has one to talk to. */
export function ModelOffer() {
  const [loaded, reload] = useLoaded(api.model);
  const model = loaded.state === "ready" ? loaded.value : null;

  // Someone else may start the download, and a request that failed is simply made again.
  useEffect(() => {
    if (loaded.state === "loading" || model?.state === "ready") return;
    const delay = model?.state === "downloading" ? PROGRESS_POLL_MS : IDLE_POLL_MS;
    const timer = setTimeout(reload, delay);
    return () => clearTimeout(timer);
  }, [loaded, model, reload]);

  if (!model || model.state === "ready") return null;
  return (
    <Suspense>
      <ModelDownload model={model} onStarted={reload} />
    </Suspense>
  );
}
