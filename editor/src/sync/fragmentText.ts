/** Text read from the shared document itself, which needs no editor. */

import * as Y from "yjs";

const textOf = (text: Y.XmlText): string =>
  text
    .toDelta()
    .map((run: { insert: string }) => run.insert)
    .join("");

const isNamed = (item: unknown, ...names: string[]): item is Y.XmlElement =>
  item instanceof Y.XmlElement && names.includes(item.nodeName);

export function frontMatterOf({ firstChild }: Y.XmlFragment): string {
  if (!isNamed(firstChild, "frontMatter")) return "";
  return (firstChild.toArray() as Y.XmlText[]).map(textOf).join("");
}

/** Gives the start of the prose. */
export function sampleOf(fragment: Y.XmlFragment, length: number): string {
  let sample = "";
  for (const item of fragment.createTreeWalker((each) => each instanceof Y.XmlText)) {
    if (isNamed(item.parent, "paragraph", "heading")) sample += `${textOf(item as Y.XmlText)} `;
    if (sample.length >= length) break;
  }
  return sample.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
