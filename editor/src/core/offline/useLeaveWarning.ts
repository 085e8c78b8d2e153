import { useEffect } from "react";
import type { Provider } from "../../sync/provider";
import { guardLeaving } from "../../ui/router";
import { words } from "../words";

/** How long leaving waits for a save that is under way before it asks. */
const GRACE_MS = 2000;

/** Asks before leaving text that neither the server nor this browser has stored. */
export function useLeaveWarning(provider: Provider): void {
  useEffect(() => {
    const isUnsaved = () => provider.status.get().unsaved;
    const warn = (event: BeforeUnloadEvent) => provider.isAtRisk && event.preventDefault();
    addEventListener("beforeunload", warn);
    const stopGuarding = guardLeaving(async () => {
      if (!isUnsaved()) return true;
      const grace = new Promise((resolve) => setTimeout(resolve, GRACE_MS));
      await Promise.race([Promise.allSettled([provider.whenSaved()]), grace]);
      await provider.copy.write();
      return !provider.isAtRisk || confirm(words().page.leaveUnsaved);
    });
    return () => {
      removeEventListener("beforeunload", warn);
      stopGuarding();
    };
  }, [provider]);
}
