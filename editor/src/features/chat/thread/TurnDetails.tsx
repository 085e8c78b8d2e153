import type { Manifest } from "../../../api/types";
import { formatNumber } from "../../../i18n/formats";
import { useBilingual } from "../../../i18n/language";
import { manifestWords } from "../strings/manifest";

/** Shows what a turn was made of and what it cost. It holds no word of the document. */
export function TurnDetails({ manifest }: { manifest: Manifest }) {
  const words = useBilingual(manifestWords);
  const { calls, blocks, tools, seconds } = manifest;
  const sum = (side: "input_tokens" | "output_tokens") => {
    const count = formatNumber(calls.reduce((total, call) => total + call[side], 0));
    return calls.some((call) => call.estimated) ? words.estimated(count) : count;
  };
  const listed = (names: string[]) => [...new Set(names)].join(", ");
  const duration = (time: number | null | undefined) =>
    typeof time === "number" ? `${formatNumber(time)}\u00a0s` : "";
  const rows = [
    [words.model, listed(calls.map((call) => call.model))],
    [words.calls, formatNumber(calls.length)],
    [words.read, sum("input_tokens")],
    [words.written, sum("output_tokens")],
    [words.firstToken, duration(calls[0]?.first_token_seconds)],
    [words.time, duration(seconds)],
    [words.tools, listed(tools)],
    [words.blocks, listed(blocks)],
  ];
  return (
    <dl className="turn-details">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value || "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
