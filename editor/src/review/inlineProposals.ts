/** Proposed changes, drawn over the page. None of their text is in the document. */

import type { Node } from "@tiptap/pm/model";
import { type EditorState, Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet, type EditorView } from "@tiptap/pm/view";
import { changeMap } from "../editing/changeMap";
import { words } from "../i18n/language";
import { button, element } from "../views/element";
import { mapPlacement, type Placement, type Replacement } from "./placement";
import { proposedNode } from "./proposedNode";

export interface Proposal extends Placement {
  /** The edit's id and the change's number. */
  name: string;
  decide(action: "accept" | "reject"): void;
}

interface Drawn {
  proposals: Proposal[];
  decorations: DecorationSet;
}

const key = new PluginKey<Drawn>("proposals");
const INERT = { stopEvent: () => true, ignoreSelection: true };

export const shownProposals = (state: EditorState) => key.getState(state)?.proposals ?? [];

export function showProposals(view: EditorView, proposals: Proposal[]): void {
  view.dispatch(view.state.tr.setMeta(key, proposals));
}

export function scrollToProposal(view: EditorView, name: string): void {
  view.dom.querySelector(`[data-proposal="${name}"]`)?.scrollIntoView({ block: "center" });
}

function choices({ name, decide }: Proposal): HTMLElement {
  const labels = words().edit;
  const buttons = (["reject", "accept"] as const).map((action) => {
    const made = button(labels[action], () => decide(action));
    made.className = `button small ${action}`;
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
  });
  return element("div", { class: "proposal-choices", "data-proposal": name }, ...buttons);
}

export function replacementDecorations(doc: Node, replacement: Replacement, documentId: string) {
  const { from, to, added } = replacement;
  const removal = { class: "proposed-removal" };
  if (typeof added === "string") {
    const addition = () => element("ins", { class: "proposed-addition" }, added);
    const spec = { key: `added ${added}`, side: 1 };
    const struck = Decoration.inline(from, to, removal);
    return added ? [struck, Decoration.widget(to, addition, spec)] : [struck];
  }
  const decorations = added.map((node, order) =>
    Decoration.widget(to, () => proposedNode(node, documentId), {
      ...INERT,
      key: JSON.stringify(node),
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
  const decorations = proposals.flatMap((proposal) => [
    ...proposal.replacements.flatMap((each) => replacementDecorations(doc, each, documentId)),
    Decoration.widget(proposal.to, () => choices(proposal), {
      ...INERT,
      key: `${proposal.name} ${words().edit.accept}`,
      side: -1,
    }),
  ]);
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
        const moved = known.proposals.map((each) => mapPlacement(each, map));
        return draw(tr.doc, moved, documentId);
      },
    },
    props: { decorations: (state) => key.getState(state)?.decorations },
  });
