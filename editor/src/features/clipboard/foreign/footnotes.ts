import { freshLabel } from "../../footnotes/noteEditing";
import { all, inert, moveChildren, typed } from "./dom";

const OFFICE_CALL = /^_?((?:ftn|edn)\d+)$|^(sd(?:foot|end)note\d+)sym$/;
const WEB_CALL = "sup > a, a:has(> sup), [role=doc-noteref]";
const BACK_LINKS = `a[href*="#_ftnref"], a[href*="#_ednref"], a[href$="anc"][href*="#sd"],
  [role=doc-backlink], [class*="backref"], [class*="backlink"], .footnote-back, .reversefootnote`;

/** Turns calls into ours, and takes their notes out of the text. */
export function takeFootnotes(root: DocumentFragment): DocumentFragment[] {
  const notes: DocumentFragment[] = [];
  const labels = new Map<Element, string>();
  const byId = new Map(all(root, ":is(div, li, aside)[id]").map((each) => [each.id, each]));
  for (const link of all(root, "a[href*='#']")) {
    const name = link.getAttribute("href")?.split("#")[1] ?? "";
    const office = OFFICE_CALL.exec(name);
    if (!office && !link.matches(WEB_CALL)) continue;
    const note = byId.get(office?.[1] ?? office?.[2] ?? name);
    if (!note || note.contains(link)) continue;
    const label = labels.get(note) ?? freshLabel();
    labels.set(note, label);
    const call = link.parentElement?.matches("sup:has(> :only-child)") ? link.parentElement : link;
    call.replaceWith(typed(link, "sup", "footnoteReference", { label }));
  }
  for (const [note, label] of labels) {
    for (const back of all(note, BACK_LINKS)) back.remove();
    const definition = moveChildren(note, typed(note, "div", "footnoteDefinition", { label }));
    notes.push(inert(definition.outerHTML));
    // Its list, rule and heading go with the last note.
    const copyStore = note.closest("[style*='note-list'], .footnotes, [role=doc-endnotes]");
    const holder = note.parentElement;
    note.remove();
    if (holder?.matches("ol:not(:has(li))")) holder.remove();
    if (copyStore && !copyStore.querySelector("li, div[id]")) copyStore.remove();
  }
  return notes;
}
