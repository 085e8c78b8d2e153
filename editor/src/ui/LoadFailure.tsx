import { explain } from "../i18n/explain";
import { useWords } from "../i18n/words";
import { ErrorText } from "./useAction";
import type { Loaded } from "./useLoaded";

/** Nothing, unless loading has failed. */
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
