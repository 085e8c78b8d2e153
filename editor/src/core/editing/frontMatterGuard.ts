import { AllSelection, Plugin, type Transaction } from "@tiptap/pm/state";
import { ReplaceStep } from "@tiptap/pm/transform";
import { comesFromCrdt, localChange } from "../collaboration/localChange";
import { bodyStart, isA, nodeType } from "../schema/types";

const DELIBERATE = "changesFrontMatter";

export const deliberately = (tr: Transaction) => tr.setMeta(DELIBERATE, true);

function replacesEverything(tr: Transaction): boolean {
  const [step] = tr.steps;
  return step instanceof ReplaceStep && step.from === 0 && step.to === tr.before.content.size;
}

/**
 * Front matter changes in its own box, or goes with the whole document, and in no other way.
 * While it is hidden, it outlasts the whole document too.
 */
export const frontMatterGuard = (isHidden: () => boolean) =>
  new Plugin({
    filterTransaction(tr, state) {
      const first = state.doc.firstChild;
      if (!first || !isA(first, "frontMatter") || tr.doc.firstChild?.eq(first)) return true;
      if (comesFromCrdt(tr) || tr.getMeta(DELIBERATE)) return true;
      return state.selection instanceof AllSelection && replacesEverything(tr);
    },
    // Pasted anywhere but at the top, it would count for nothing: it becomes code.
    appendTransaction(transactions, before, after) {
      const change = localChange(transactions, before, after);
      if (!change) return null;
      const { tr } = after;
      after.doc.nodesBetween(change.from, change.to, (node, pos) => {
        if (pos === 0 || !isA(node, "frontMatter")) return;
        tr.setNodeMarkup(pos, nodeType(after.schema, "codeBlock"), { language: "yaml" });
      });
      const isLost = bodyStart(before.doc) > 0 && bodyStart(after.doc) === 0;
      if (
        isLost &&
        isHidden() &&
        !transactions.some((transaction) => transaction.getMeta(DELIBERATE))
      ) {
        tr.insert(0, before.doc.child(0));
      }
      return tr.docChanged ? tr : null;
    },
  });
