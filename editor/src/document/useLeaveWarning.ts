import { useEffect } from "react";
import { words } from "../i18n/language";
import { guardLeaving } from "../shell/router";
import type { Provider } from "../sync/provider";

/** How long leaving waits for a save that is under way before it asks. */
const GRACE_MS = 2000;

export function useLeaveWarning(provider: Provider): void {
  useEffect(() => {
    const isUnsaved = () => provider.status.get().unsaved;
    const warn = (event: BeforeUnloadEvent) => isUnsaved() && event.preventDefault();
    addEventListener("beforeunload", warn);
    const stopGuarding = guardLeaving(async () => {
      if (!isUnsaved()) return true;
      const grace = new Promise((resolve) => setTimeout(resolve, GRACE_MS));
      await Promise.race([Promise.allSettled([provider.whenSaved()]), grace]);
      return !isUnsaved() || confirm(words().page.leaveUnsaved);
    });
    return () => {
      removeEventListener("beforeunload", warn);
      stopGuarding();
    };
  }, [provider]);
}
