import { Brain } from "lucide-react";
import { useState } from "react";
import { memories } from "../../../api/conversations";
import type { Memory } from "../../../api/types";
import { useAction } from "../../../ui/useAction";
import { useWords } from "../words";

export function ProposedMemory({ memory: { id, text, kept } }: { memory: Memory }) {
  const words = useWords().proposedMemory;
  const [decided, setDecided] = useState<"kept" | "dismissed" | null>(null);
  const { run, busy, failure } = useAction();
  const state = decided ?? (kept ? "kept" : "proposed");
  const decide = (decision: "kept" | "dismissed") => () =>
    run(async () => {
      await (decision === "kept" ? memories.keep(id) : memories.remove(id));
      setDecided(decision);
    });
  return (
    <section className="edit-card memory-card">
      <header>
        <Brain />
        <strong>{words[state]}</strong>
        {state === "proposed" && (
          <div>
            <button
              type="button"
              className="button small"
              disabled={busy}
              onClick={decide("dismissed")}
            >
              {words.dismiss}
            </button>
            <button
              type="button"
              className="button small accept"
              disabled={busy}
              onClick={decide("kept")}
            >
              {words.keep}
            </button>
          </div>
        )}
      </header>
      {failure}
      <p className="plain-text">{text}</p>
    </section>
  );
}
