import { useEffect, useState } from "react";
import { api } from "../../../api/api";
import { libraryChanged } from "../../../api/libraryChanges";
import { runs, type Settlement } from "../../../api/runs";
import type { Edit, EditAction, EditStatus } from "../../../api/types";
import { Problem } from "../../../i18n/problem";
import { Store, useStore } from "../../../state/store";
import { numbersWith } from "../../../sync/editSteps";
import { maySettle, type SyncStatus } from "../../../sync/status";
import { changeName, type Item } from "../../review/review";
import type { Conversation } from "../conversation";
import { type DocumentChanges, partsWith } from "./byDocument";

export type Verb = Settlement;

const SOURCES: Record<Verb, EditStatus> = {
  accept: "proposed",
  reject: "proposed",
  reopen: "rejected",
  undo: "applied",
  redo: "undone",
};
const NO_PAGE = new Store<SyncStatus | null>(null);
const NO_ITEMS = new Store<Item[]>([]);

/** An edit alone is redone by accepting the numbers of its undone changes. */
const editAction = <Given extends Verb>(verb: Given) =>
  verb === "redo" ? "accept" : (verb as Exclude<Given, "redo">);

export interface Refusal {
  error: unknown;
  /** The document that stood in the way, if one did. */
  documentId: string | null;
  /** What may be tried next: the same, without the documents that have stood in the way. */
  retry?: { verb: Verb; ids: string[] };
}

const warnOfPreview = (cause: unknown) => console.warn("No preview came.", cause);

export type Settling = ReturnType<typeof useSettling>;

/** Gives the ways to settle a run's changes, and what came of the last try. */
export function useSettling(conversation: Conversation, runId: string | undefined) {
  const { beside } = conversation;
  const standing = useStore<SyncStatus | null>(beside?.provider.standing ?? NO_PAGE);
  const inPage = useStore(beside?.review.items ?? NO_ITEMS);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [unfitElsewhere, setUnfitElsewhere] = useState<Record<string, number[]>>({});

  const mayEdit = ({ isOpen }: DocumentChanges) => !isOpen || !standing || maySettle(standing);

  /** Gives the ids of the document's edit and actions that the verb would move. */
  const idsFor = (document: DocumentChanges, verb: Verb) =>
    partsWith(document, SOURCES[verb])
      .filter((part) => part !== document.edit || mayEdit(document))
      .map(({ id }) => id);

  /** Gives the numbers of the proposed changes that are known to fit no longer. */
  function unfit({ edit, isOpen }: DocumentChanges): number[] {
    if (!edit) return [];
    const names = new Set(inPage.flatMap(({ name, fits }) => (fits ? [] : name)));
    return numbersWith(edit, "proposed").filter((number) =>
      isOpen ? names.has(changeName(edit, number)) : unfitElsewhere[edit.id]?.includes(number),
    );
  }

  async function findUnfit(edit: Edit): Promise<void> {
    const fitting = await runs.fitting(edit.id);
    const numbers = numbersWith(edit, "proposed").filter((number) => !fitting.includes(number));
    setUnfitElsewhere((known) => ({ ...known, [edit.id]: numbers }));
  }

  /** Forgets the conflicts that are over, since someone has put their text back. */
  function recheckUnfit(): void {
    for (const [id, numbers] of Object.entries(unfitElsewhere)) {
      if (numbers.length === 0) continue;
      const forget = (fitting: number[]) =>
        setUnfitElsewhere((known) => ({
          ...known,
          [id]: (known[id] ?? []).filter((number) => !fitting.includes(number)),
        }));
      runs.fitting(id).then(forget, warnOfPreview);
    }
  }

  useEffect(() => {
    addEventListener("focus", recheckUnfit);
    return () => removeEventListener("focus", recheckUnfit);
  });

  async function attempt(documents: DocumentChanges[], send: () => Promise<unknown>, verb?: Verb) {
    setBusy(true);
    setRefusal(null);
    try {
      await send();
    } catch (error) {
      const isConflict = error instanceof Problem && error.status === 409;
      const named = documents.find(({ id }) => isConflict && id === error.documentId);
      const culprit = documents.length === 1 ? documents[0] : named;
      const ids = documents.filter((other) => other !== named).map(({ id }) => id);
      const retry = verb && named && ids.length > 0 ? { verb, ids } : undefined;
      setRefusal({ error, documentId: culprit?.id ?? null, retry });
      if (isConflict && culprit?.edit && !culprit.isOpen) {
        // The refusal is shown all the same, without the passage that caused it.
        await findUnfit(culprit.edit).catch(warnOfPreview);
      }
    }
    recheckUnfit();
    await conversation.load();
    void beside?.review.refresh();
    libraryChanged();
    setBusy(false);
  }

  function sendEdit(document: DocumentChanges, edit: Edit, action: EditAction, only?: number[]) {
    if (document.isOpen && beside) return beside.edits.settle(edit.id, action, only);
    return api.settleEdit(edit.id, action, { only });
  }

  async function sendParts(documents: DocumentChanges[], verb: Verb, only: string[]) {
    if (!runId) return;
    const open = documents.find(({ isOpen }) => isOpen)?.edit;
    if (!beside || !open || !only.includes(open.id)) return runs.settle(runId, verb, { only });
    await beside.edits.settleBy(open.id, editAction(verb), async (tab) => {
      const { edits } = await runs.settle(runId, verb, { only, tab });
      return edits.find(({ id }) => id === open.id) ?? open;
    });
  }

  /** Of one document, what is known to fit no longer is left waiting, and the rest is accepted. */
  async function sendDocument(document: DocumentChanges, verb: Verb) {
    const { edit } = document;
    const ids = idsFor(document, verb);
    const actionIds = ids.filter((id) => id !== edit?.id);
    const left = verb === "accept" ? unfit(document) : [];
    const isInOnePiece = left.length === 0 && actionIds.length > 0;
    // Only a run can be reopened, never an edit alone.
    if (!edit || !ids.includes(edit.id) || isInOnePiece || verb === "reopen") {
      return sendParts([document], verb, ids);
    }
    const numbers = numbersWith(edit, SOURCES[verb]).filter((number) => !left.includes(number));
    if (numbers.length > 0) {
      const action = editAction(verb);
      await sendEdit(document, edit, action, action === "accept" ? numbers : undefined);
    }
    if (actionIds.length > 0) await sendParts([document], verb, actionIds);
  }

  return {
    busy,
    refusal,
    mayEdit,
    unfit,
    offers: (documents: DocumentChanges[], verb: Verb) =>
      documents.some((document) => idsFor(document, verb).length > 0),
    /** Settles all these documents, or none. */
    together(documents: DocumentChanges[], verb: Verb) {
      const concerned = documents.filter((document) => idsFor(document, verb).length > 0);
      const ids = concerned.flatMap((document) => idsFor(document, verb));
      return attempt(concerned, () => sendParts(concerned, verb, ids), verb);
    },
    document: (document: DocumentChanges, verb: Verb) =>
      attempt([document], () => sendDocument(document, verb)),
    changes: (document: DocumentChanges, edit: Edit, action: EditAction, only?: number[]) =>
      attempt([document], () => sendEdit(document, edit, action, only)),
    actions: (document: DocumentChanges, verb: Verb, ids: string[]) =>
      attempt([document], () => sendParts([document], verb, ids)),
  };
}
