/** Proposed changes, drawn over the page. None of their text is in the document. */

import type { Node } from "@tiptap/pm/model";
import { type EditorState, Plugin, PluginKey } from "@tiptap/pm/state";
import type { Mappable } from "@tiptap/pm/transform";
import { Decoration, DecorationSet, type EditorView } from "@tiptap/pm/view";
import { changeMap, mapSpan } from "../../core/editing/changeMap";
import { button, element } from "../../core/views/element";
import type { Placement, Replacement } from "./placement";
import { drawingKey, proposedNode, proposedWords, type Surroundings } from "./proposedNode";
import { proposedNumbers } from "./proposedNumbers";
import { words } from "./words";

export type Decision = "accept" | "reject" | "withdraw";

export interface Proposal extends Placement {
  /** The edit's id and the change's number. */
  name: string;
  author: string;
  /** Null for a part that is decided with a later one. */
  choices: Decision[] | null;
  decide(decision: Decision): void;
}

interface Drawn {
  proposals: Proposal[];
  decorations: DecorationSet;
}

const key = new PluginKey<Drawn>("proposals");
const LONGEST_GIST = 40;
const INERT = { stopEvent: () => true, ignoreSelection: true };

export const shownProposals = (state: EditorState) => key.getState(state)?.proposals ?? [];

export function showProposals(view: EditorView, proposals: Proposal[]): void {
  view.dispatch(view.state.tr.setMeta(key, proposals));
}

/** Returns the row of its choices. */
export function scrollToProposal(view: EditorView, name: string): HTMLElement | null {
  const row = view.dom.querySelector<HTMLElement>(`[data-proposal="${name}"]`);
  row?.scrollIntoView({ block: "center" });
  return row;
}

export function mapPlacement<T extends Placement>(placement: T, map: Mappable): T {
  const replacements = placement.replacements.map((replacement) => mapSpan(replacement, map));
  return { ...mapSpan(placement, map), replacements };
}

/** Gives a proposal's first words, to tell it from others on the same block. */
function gist(doc: Node, { replacements: [first] }: Proposal): string {
  if (!first) return "";
  const added = first.added.map((node) => node.textContent).join("");
  const text = added || doc.textBetween(first.from, first.to, " ");
  return `${added ? "+" : "−"} ${text.slice(0, LONGEST_GIST).trim()}`;
}

function choiceRow(view: EditorView, proposal: Proposal, summary: string): HTMLElement {
  const { name, author, choices, decide } = proposal;
  const buttons = (choices ?? []).map((decision) => {
    const made = button(words().edit[decision], () => {
      if (row.contains(document.activeElement)) view.focus();
      decide(decision);
    });
    made.className = `button small ${decision}`;
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
  });
  const row = element(
    "div",
    {
      class: "proposal-choices",
      role: "group",
      tabindex: "-1",
      "aria-label": words().review.by(author),
      "data-proposal": name,
    },
    element("span", { "data-gist": summary }, author),
    ...buttons,
  );
  row.addEventListener("keydown", ({ key }) => key === "Escape" && view.focus());
  return row;
}

export function replacementDecorations(
  doc: Node,
  replacement: Replacement,
  author: string,
  around: Surroundings,
) {
  const { from, to, added } = replacement;
  const removal = { class: "proposed-removal", title: author };
  const $from = doc.resolve(from);
  const $to = doc.resolve(to);
  if ($to.parent.inlineContent && !added[0]?.isBlock) {
    const marks = [Decoration.inline(from, to, removal)];
    const pilcrow = () => element("del", removal, "¶");
    if (!$from.sameParent($to)) marks.push(Decoration.widget($from.end(), pilcrow, { key: "¶" }));
    const addition = () =>
      Object.assign(proposedWords(added, around, "addition"), { title: author });
    const spec = { key: `${author} ${drawingKey(added, around)}`, side: 1 };
    return added.length > 0 ? [...marks, Decoration.widget(to, addition, spec)] : marks;
  }
  // The block that these words were meant for has gone, and they wait to be placed again.
  if (added.some((node) => node.isInline)) return [];
  const decorations = added.map((node, order) =>
    Decoration.widget(to, () => proposedNode(node, around), {
      ...INERT,
      key: drawingKey([node], around),
      side: order - added.length - 1,
    }),
  );
  doc.nodesBetween(from, to, (node, pos) => {
    const isInside = from <= pos && pos + node.nodeSize <= to;
    if (isInside) decorations.push(Decoration.node(pos, pos + node.nodeSize, removal));
    return !isInside;
  });
  return decorations;
}

function draw(doc: Node, proposals: Proposal[], documentId: string): Drawn {
  const crowds = new Map<number, number>();
  for (const { to } of proposals) crowds.set(to, (crowds.get(to) ?? 0) + 1);
  const everyReplacement = proposals.flatMap(({ replacements }) => replacements);
  const around = { documentId, noteNumbers: proposedNumbers(doc, everyReplacement) };
  const decorations = proposals.flatMap((proposal) => {
    const { name, author, choices, replacements, to } = proposal;
    const marks = replacements.flatMap((it) => replacementDecorations(doc, it, author, around));
    const summary = crowds.get(to) === 1 ? "" : gist(doc, proposal);
    const spec = {
      ...INERT,
      key: `${name} ${choices} ${summary} ${words().edit.accept}`,
      side: -1,
    };
    // Someone may have joined its last block to the next.
    const end = doc.resolve(to).after(1);
    const row = Decoration.widget(end, (view) => choiceRow(view, proposal, summary), spec);
    return choices ? [...marks, row] : marks;
  });
  return { proposals, decorations: DecorationSet.create(doc, decorations) };
}

export const inlineProposals = (documentId: string) =>
  new Plugin<Drawn>({
    key,
    state: {
      init: (_config, { doc }) => draw(doc, [], documentId),
      apply(tr, known) {
        const given: Proposal[] | undefined = tr.getMeta(key);
        if (given) return draw(tr.doc, given, documentId);
        if (!tr.docChanged || known.proposals.length === 0) return known;
        const map = changeMap(tr);
        const moved = known.proposals.map((proposal) => mapPlacement(proposal, map));
        return draw(tr.doc, moved, documentId);
      },
    },
    props: { decorations: (state) => key.getState(state)?.decorations },
  });
