import type { Node } from "@tiptap/pm/model";
import { Selection } from "@tiptap/pm/state";
import { Decoration } from "@tiptap/pm/view";
import type { Difference } from "../../api/versions";
import { isA } from "../../core/schema/types";
import { button, element } from "../../core/views/element";
import { language } from "../../i18n/language";
import { versionWords } from "./strings/panel";

const LONGEST_GIST = 60;

/** Makes a button after each difference, which puts that passage back as the version has it. */
export function differenceButtons(
  doc: Node,
  differences: Difference[],
  onChosen: (id: string) => void,
): Decoration[] {
  return differences.map((difference) => {
    const draw = () => holder(doc, difference, buttonFor(doc, difference, onChosen));
    // It follows the added words or blocks, which are drawn at the same place.
    const spec = { side: 2, key: difference.id, stopEvent: () => true, ignoreSelection: true };
    return Decoration.widget(placeOf(doc, difference), draw, spec);
  });
}

function buttonFor(doc: Node, { id, from, to }: Difference, onChosen: (id: string) => void) {
  const words = versionWords[language.get()];
  const made = button(from < to ? words.bringBack : words.takeOut, () => onChosen(id));
  made.className = "button small";
  made.title = doc.textBetween(from, to, " ").slice(0, LONGEST_GIST).trim();
  return made;
}

/** A row can hold nothing but cells, so a difference of whole cells has its button in one. */
function placeOf(doc: Node, { to }: Difference): number {
  const $to = doc.resolve(to);
  return isA($to.parent, "tableRow") ? Selection.near($to, $to.nodeBefore ? -1 : 1).to : to;
}

/** Makes whatever element the place allows. */
function holder(doc: Node, difference: Difference, content: HTMLElement): HTMLElement {
  const { parent } = doc.resolve(placeOf(doc, difference));
  const attributes = { class: "bring-back" };
  if (parent.inlineContent) return element("span", attributes, content);
  if (isA(parent, "table")) {
    const columns = String(parent.firstChild?.childCount ?? 1);
    return element("tr", attributes, element("td", { colspan: columns }, content));
  }
  const isList = isA(parent, "bulletList", "orderedList", "taskList");
  return element(isList ? "li" : "div", attributes, content);
}
