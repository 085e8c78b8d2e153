import { Pencil, Trash2 } from "lucide-react";
import "../../ui/styles/rosters.css";
import { useState } from "react";
import { memories } from "../../api/conversations";
import type { Memory } from "../../api/types";
import { Loading } from "../../core/shell/PlainPage";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { IconButton } from "../../ui/IconButton";
import { LineForm } from "../../ui/LineForm";
import { LoadFailure } from "../../ui/LoadFailure";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { memoryWords } from "./strings/dialog";
import { useWords } from "./words";

const TEXT = { name: "text", maxLength: 300, autoComplete: "off" };

export default function MemoryDialog({ onClose }: { onClose: () => void }) {
  const words = useBilingual(memoryWords);
  const { title } = useWords().memory;
  const [loaded, reload] = useLoaded(["memories"], memories.list);
  const all = loaded.state === "ready" ? loaded.value.memories : null;
  return (
    <Dialog title={title} intro={words.intro} onClose={onClose}>
      <LineForm submitLabel={words.add} submit={({ text = "" }) => memories.add(text).then(reload)}>
        <Field label={words.label} placeholder={words.example} {...TEXT} />
      </LineForm>
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "loading" && <Loading />}
      {all?.length === 0 && <p className="quiet">{words.empty}</p>}
      <ul className="memories" aria-label={title}>
        {all?.map((each) => (
          <Line key={each.id} memory={each} reload={reload} />
        ))}
      </ul>
    </Dialog>
  );
}

function Line({ memory: { id, text }, reload }: { memory: Memory; reload: () => void }) {
  const words = useBilingual(memoryWords);
  const { save, cancel } = useWords();
  const [state, setState] = useState<"shown" | "rewording" | "back">("shown");
  const { run, busy, failure } = useAction();

  async function reword(fields: Record<string, string>) {
    await memories.keep(id, fields.text);
    reload();
    setState("back");
  }

  if (state === "rewording") {
    return (
      <li>
        <LineForm submitLabel={save} submit={reword}>
          <Field label={words.newWording} defaultValue={text} autoFocus {...TEXT} />
          <button type="button" className="button" onClick={() => setState("back")}>
            {cancel}
          </button>
        </LineForm>
      </li>
    );
  }
  return (
    <li>
      <span className="plain-text">{text}</span>
      <IconButton
        icon={Pencil}
        label={words.reword(text)}
        autoFocus={state === "back"}
        onClick={() => setState("rewording")}
      />
      <IconButton
        icon={Trash2}
        label={words.remove(text)}
        disabled={busy}
        onClick={() => run(() => memories.remove(id).then(reload))}
      />
      {failure}
    </li>
  );
}
