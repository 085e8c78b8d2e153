import { useEffect } from "react";
import { jobs } from "../../api/jobs";
import { hasAccount } from "../../core/account/account";

/** Has this tab follow the imports that go on at the server, such as one from before a reload. */
export function useRunningImports(): void {
  useEffect(() => {
    if (!hasAccount()) return;
    follow().catch((error: unknown) => console.warn("Running imports are not known.", error));
  }, []);
}

async function follow(): Promise<void> {
  const running = (await jobs.list()).filter((job) => job.kind === "import" && !job.finished_at);
  if (running.length > 0) await (await import("./importer")).followAll(running);
}
