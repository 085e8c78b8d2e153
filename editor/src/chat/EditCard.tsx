import { PencilLine } from "lucide-react";
import { createElement } from "react";
import { api } from "../api/api";
import type { DiffPart, Edit, EditAction, EditStatus } from "../api/types";
import type { Catalogue } from "../i18n/en";
import { useWords } from "../i18n/language";
import { useStore } from "../shell/store";
import type { Provider } from "../sync/provider";
import { useAction } from "../ui/useAction";

type Label = Exclude<keyof Catalogue["edit"], "statuses">;

const ACTIONS: Record<EditStatus, [Label, EditAction][]> = {
  proposed: [
    ["reject", "reject"],
    ["accept", "accept"],
  ],
  applied: [["undo", "undo"]],
  undone: [["redo", "accept"]],
  rejected: [],
};

const TAGS = { same: "span", removed: "del", added: "ins" };

function diffPart({ op, text }: DiffPart) {
  const standsApart = op !== "same" && text.trim().includes("\n");
  return standsApart
    ? createElement(TAGS[op], { className: "lines" }, text.trim())
    : createElement(TAGS[op], null, text);
}

/** Children are spread, so that their order is their identity. */
const diffText = (diff: DiffPart[]) => createElement("p", null, ...diff.map(diffPart));

/** What an edit really changed, and the way to take it back. */
export function EditCard({ edit, provider }: { edit: Edit; provider: Provider }) {
  const words = useWords().edit;
  const status = useStore(provider.editStatuses)[edit.id] ?? edit.status;
  const { writable } = useStore(provider.status);
  const { run, busy, failure } = useAction();

  async function settle(action: EditAction) {
    await provider.whenSaved();
    const settled = await api.settleEdit(edit.id, action, provider.tab);
    provider.editSettled(edit.id, settled.status);
  }

  return (
    <section className="edit-card" data-status={status}>
      <header>
        <PencilLine />
        <strong>{words.statuses[status]}</strong>
        {writable &&
          ACTIONS[status].map(([label, action]) => (
            <button
              key={label}
              type="button"
              className="button small"
              disabled={busy}
              onClick={() => run(() => settle(action))}
            >
              {words[label]}
            </button>
          ))}
      </header>
      {createElement(
        "div",
        { className: "diff" },
        ...edit.changes.map(({ diff }) => diffText(diff)),
      )}
      {failure}
    </section>
  );
}
