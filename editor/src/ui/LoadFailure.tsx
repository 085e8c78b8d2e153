import { explain } from "../i18n/explain";
import { useWords } from "../i18n/words";
import { ErrorText } from "./useAction";
import type { Loaded } from "./useLoaded";

/** Says why loading has failed and offers to try again. Otherwise it shows nothing. */
export function LoadFailure({ of, onRetry }: { of: Loaded<unknown>; onRetry: () => void }) {
  const { retry } = useWords();
  return (
    of.state === "failed" && (
      <div className="row load-failure">
        <ErrorText>{explain(of.error)}</ErrorText>
        <button type="button" className="button" onClick={onRetry}>
          {retry}
        </button>
      </div>
    )
  );
}
