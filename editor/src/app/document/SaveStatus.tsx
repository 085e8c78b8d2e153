import { Check, CloudOff, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import { useWords } from "../../core/words";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import type { SaveState } from "../../sync/status";

const ICONS: Record<SaveState, LucideIcon> = {
  connecting: LoaderCircle,
  saving: LoaderCircle,
  saved: Check,
  offline: CloudOff,
  stopped: CloudOff,
  failing: TriangleAlert,
};

export function SaveStatus({ provider }: { provider: Provider }) {
  const words = useWords();
  const { save, writable, suggesting } = useStore(provider.status);
  const Icon = ICONS[save];
  return (
    <span className="save-status" role="status" data-state={save}>
      <Icon />
      {save === "saved" && !writable && !suggesting
        ? words.page.readOnly
        : words.saving.states[save]}
    </span>
  );
}
