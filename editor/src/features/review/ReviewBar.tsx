import { ChevronDown, ChevronUp } from "lucide-react";
import { useState } from "react";
import type { EditorContext } from "../../core/context";
import { useStore } from "../../state/store";
import { maySettle } from "../../sync/status";
import { IconButton } from "../../ui/IconButton";
import { useAction } from "../../ui/useAction";
import { TemplateDiff } from "../template/TemplateDiff";
import { Excerpt } from "./Excerpt";
import { authorOf, type Item, isTemplateOnly, type Review, reviewOf } from "./review";
import { useWords } from "./words";

/** Counts what is proposed and walks through it. What the page cannot show is listed here. */
export default function ReviewBar({ context }: { context: EditorContext }) {
  const { review: words, edit } = useWords();
  const review = reviewOf(context);
  const items = useStore(review.items);
  const status = useStore(context.provider.standing);
  const [isListing, setIsListing] = useState(false);
  const { run, busy } = useAction();
  const isDrawn = (item: Item) =>
    item.fits && item.numbers.some((n) => !isTemplateOnly(item.edit, n));
  const apart = items.filter((item) => !isDrawn(item));
  const isAllApart = apart.length === items.length;

  const all = (decision: "accept" | "reject") => (
    <button
      type="button"
      className={`button small ${decision}`}
      disabled={busy || (decision === "accept" && !items.some(({ fits }) => fits))}
      onClick={() => run(() => review.decideAll(decision))}
    >
      {edit[`${decision}All`]}
    </button>
  );
  return (
    <section className="review-bar popup" aria-label={words.label}>
      <div>
        <strong>{words.count(items.length)}</strong>
        <IconButton
          icon={ChevronUp}
          label={words.previous}
          disabled={isAllApart}
          onClick={() => review.step(-1)}
        />
        <IconButton
          icon={ChevronDown}
          label={words.next}
          disabled={isAllApart}
          onClick={() => review.step(1)}
        />
        {apart.length > 0 && (
          <button
            type="button"
            className="button small"
            aria-expanded={isListing}
            onClick={() => setIsListing(!isListing)}
          >
            {words[apart.some(({ fits }) => fits) ? "notDrawn" : "unfit"](apart.length)}
          </button>
        )}
        {maySettle(status) && (
          <span>
            {all("reject")}
            {all("accept")}
          </span>
        )}
      </div>
      {isListing && apart.length > 0 && (
        <ol className="diff">
          {apart.map((item) => (
            <Listed key={item.name} item={item} review={review} />
          ))}
        </ol>
      )}
    </section>
  );
}

function Listed({ item, review }: { item: Item; review: Review }) {
  const words = useWords().edit;
  const changes = item.numbers.flatMap((number) => item.edit.changes[number] ?? []);
  const look = changes.flatMap((change) => change.look ?? []);
  return (
    <li>
      {look.length > 0 && <TemplateDiff differences={look} />}
      <Excerpt nodes={changes.flatMap(({ excerpt }) => excerpt ?? [])} />
      <footer>
        <span>
          <b>{authorOf(item.edit)}</b> {!item.fits && words.conflict}
        </span>
        {review.decisions(item).map((decision) => (
          <button
            key={decision}
            type="button"
            className={`button small ${decision}`}
            onClick={() => review.decide(item, decision)}
          >
            {words[decision]}
          </button>
        ))}
      </footer>
    </li>
  );
}
