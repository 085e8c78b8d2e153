import { Suspense } from "react";
import { api } from "../../api/api";
import type { ModelInfo } from "../../api/types";
import { lazyPart } from "../../ui/upgrade";
import { useLoaded } from "../../ui/useLoaded";

const ModelDownload = lazyPart(() => import("./ModelDownload"));

const PROGRESS_POLL_MS = 500;
const IDLE_POLL_MS = 5000;

/** Someone else may start the download, and a request that failed is simply made again. */
function pollingOf(model: ModelInfo | undefined): number | false {
  if (model?.state === "ready") return false;
  return model?.state === "downloading" ? PROGRESS_POLL_MS : IDLE_POLL_MS;
}

/** Offers the embedded model until the chat has one to talk to. */
export function ModelOffer() {
  const [loaded, reload] = useLoaded(["model"], api.model, {
    refetchInterval: ({ state }) => pollingOf(state.data),
  });
  const model = loaded.state === "ready" ? loaded.value : null;

  if (!model || model.state === "ready") return null;
  return (
    <Suspense>
      <ModelDownload model={model} onStarted={reload} />
    </Suspense>
  );
}
