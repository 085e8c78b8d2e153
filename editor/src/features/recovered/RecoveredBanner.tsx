import { hasAccount } from "../../core/account/account";
import type { EditorContext } from "../../core/context";
import { lazyPart } from "../../ui/upgrade";
import { useRecovered } from "./useRecovered";

const Offer = lazyPart(() => import("./Offer"));

/**
 * Shows recovered text to someone who has an account. A guest types nothing, so the server is not
 * asked for theirs.
 */
export function RecoveredBanner({ context }: { context: EditorContext }) {
  return hasAccount() && <NextOffer context={context} />;
}

/** Offers back what this person typed in a passage that is gone, one text at a time. */
function NextOffer({ context }: { context: EditorContext }) {
  const [first] = useRecovered(context.provider);
  return first && <Offer key={first.id} context={context} kept={first} />;
}
