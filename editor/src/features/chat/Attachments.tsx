import { Paperclip, TextCursorInput, X } from "lucide-react";
import { type DragEvent, useState } from "react";
import type { Attachment } from "../../api/types";
import { explain, explainWarnings } from "../../i18n/explain";
import { formatNumber } from "../../i18n/formats";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { openView } from "../../ui/router";
import { ErrorText } from "../../ui/useAction";
import type { PendingAttachments } from "./composer/pendingAttachments";
import { useWords } from "./words";

/** Shows its text, at `quote` if there is one. */
export const openAttachment = (id: string, quote?: string) =>
  openView("attachment", quote ? `${id}.${quote}` : id);

function Folded({
  name,
  read,
  hasFailed,
}: {
  name: string;
  read?: Attachment;
  hasFailed?: boolean;
}) {
  const words = useWords().attachments;
  return (
    <button
      type="button"
      className="attachment"
      aria-haspopup="dialog"
      disabled={!read}
      onClick={() => read && openAttachment(read.id)}
    >
      <Paperclip />
      <span className="two-lines">
        <strong>{name}</strong>
        {read && <small>{words.length(formatNumber(read.characters))}</small>}
        {!read && !hasFailed && <small className="working">{words.reading}</small>}
      </span>
    </button>
  );
}

export function SentAttachments({ attachments }: { attachments: Attachment[] }) {
  const { label } = useWords().attachments;
  return (
    attachments.length > 0 && (
      <ul className="attachments" aria-label={label}>
        {attachments.map((attachment) => (
          <li key={attachment.id}>
            <Folded name={attachment.name} read={attachment} />
          </li>
        ))}
      </ul>
    )
  );
}

interface Props {
  pending: PendingAttachments;
  /** One was removed; a paste may leave its text behind. */
  onRemoved: (text: string) => void;
}

export function UnsentAttachments({ pending, onRemoved }: Props) {
  const words = useWords().attachments;
  const all = useStore(pending.all);
  if (all.length === 0) return null;
  return (
    <ul className="attachments" aria-label={words.label}>
      {all.map((each) => {
        const { key, source, read, error } = each;
        const isPaste = typeof source === "string";
        const name = isPaste ? words.pasted : source.name;
        const remove = (text: string) => () => {
          pending.remove(each);
          onRemoved(text);
        };
        return (
          <li key={key}>
            <Folded name={name} read={read} hasFailed={Boolean(error)} />
            {isPaste && (
              <IconButton icon={TextCursorInput} label={words.unfold} onClick={remove(source)} />
            )}
            <IconButton icon={X} label={words.remove(name)} onClick={remove("")} />
            {Boolean(error) && <ErrorText>{explain(error)}</ErrorText>}
            {explainWarnings(read?.warnings ?? []).map((line) => (
              <p key={line} className="turn-notice">
                {line}
              </p>
            ))}
          </li>
        );
      })}
    </ul>
  );
}

/** Gives the properties of an element on which files can be dropped to attach them. */
export function useAttachingZone(pending: PendingAttachments) {
  const { drop } = useWords().attachments;
  const [isOver, setIsOver] = useState(false);
  const onFiles = (then: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    then(event);
  };
  return {
    "data-drop": isOver ? drop : undefined,
    onDragOver: onFiles(() => setIsOver(true)),
    onDragLeave: onFiles((event) =>
      setIsOver(event.currentTarget.contains(event.relatedTarget as Node | null)),
    ),
    onDrop: onFiles((event) => {
      setIsOver(false);
      pending.add([...event.dataTransfer.files]);
    }),
  };
}
