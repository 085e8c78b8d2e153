import { CircleAlert, CircleCheck, Info } from "lucide-react";
import { type ComponentProps, type ReactNode, type SubmitEvent, useState } from "react";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { useAction } from "../../ui/useAction";
import { RecipientBox } from "./RecipientBox";
import { EMPTY_DRAFT, keyOf, type Recipient, recipientsOf, unique } from "./recipients";
import { addingWords } from "./strings/adding";

/** What became of one recipient. One who `failed` stays in the box. */
export interface Outcome {
  recipient: Recipient;
  tone: "done" | "note" | "failed";
  text: string;
}

/** Gives the outcome of one recipient's request, so that a failure does not stop the others. */
export const orFailure = <Other,>(recipient: Recipient, request: Promise<Other>) =>
  request.catch((error: unknown): Outcome => ({ recipient, tone: "failed", text: explain(error) }));

type Props = Pick<ComponentProps<typeof RecipientBox>, "label" | "offers"> & {
  add: (recipients: Recipient[]) => Promise<Outcome[]>;
  /** Controls that stand before the button. */
  children?: ReactNode;
};

/** Adds several recipients at once, and says what became of each. */
export function AddingForm({ add, children, ...box }: Props) {
  const words = useBilingual(addingWords);
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const { run, busy, failure } = useAction();

  async function send(recipients: Recipient[]) {
    setDraft({ chosen: recipients, typed: "" });
    setOutcomes([]);
    const results = await add(recipients);
    const failed = results.filter(({ tone }) => tone === "failed");
    // What was typed or chosen meanwhile stays too.
    setDraft(({ chosen, typed }) => {
      const later = chosen.filter((chip) => !recipients.includes(chip));
      return { chosen: unique([...failed.map(({ recipient }) => recipient), ...later]), typed };
    });
    setOutcomes(results);
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const recipients = recipientsOf(draft);
    if (!busy && recipients.length > 0) void run(() => send(recipients));
  }

  return (
    <form className="adding" aria-busy={busy} onSubmit={onSubmit}>
      <RecipientBox {...box} draft={draft} onChange={setDraft}>
        {children}
        <button type="submit" className="button primary" aria-disabled={busy}>
          {words.add}
        </button>
      </RecipientBox>
      {failure}
      <Outcomes outcomes={outcomes} />
    </form>
  );
}

const ICONS = { done: CircleCheck, note: Info, failed: CircleAlert };

export function Outcomes({ outcomes }: { outcomes: Outcome[] }) {
  return (
    <div className="outcomes" aria-live="polite">
      {outcomes.map(({ recipient, tone, text }) => {
        const Icon = ICONS[tone];
        return (
          <p key={keyOf(recipient)} data-tone={tone} role={tone === "failed" ? "alert" : undefined}>
            <Icon />
            <span>
              <strong>{recipient.name}</strong> · {text}
            </span>
          </p>
        );
      })}
    </div>
  );
}
