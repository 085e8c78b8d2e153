/** HTML from word processors and web pages keeps its structure and loses its noise. */

import { dropBlankLines, readBlocks, readFigures, readFormulas, readTables } from "./blocks";
import { dropBlackedOut, noteCrops } from "./concealed";
import { all, styleOf } from "./dom";
import { markTaskLists, rebuildLists } from "./lists";
import { cleanLinks, dropImpliedMarks, readStyles } from "./marks";

/** What would act on, or reach out of, the document that it is parsed in. */
export const ACTIVE = "script, style, link, meta, base, title, iframe, object, embed, noscript";

const NOISE = `xml, template, svg, canvas, video, audio, button, select, textarea, [hidden],
  [aria-hidden=true], .sr-only, .visually-hidden, .mw-editsection, .Apple-interchange-newline,
  .MsoCommentReference, .msoDel, .EOP, div[title=header], div[title=footer],
  img[width="1"], img[width="0"]`;
const UNSEEN = /display:\s*none|mso-hide:\s*all|mso-element:\s*comment/i;

export const isFromOffice = (html: string) =>
  /docs-internal-guid|schemas-microsoft-com:office|content="(Libre|Open)Office/.test(html);

export function tidy(root: DocumentFragment, isOffice: boolean): void {
  readFormulas(root);
  for (const each of all(root, NOISE)) each.remove();
  for (const each of all(root, "[style]")) if (UNSEEN.test(styleOf(each))) each.remove();
  if (isOffice) dropBlackedOut(root);
  noteCrops(root);
  cleanLinks(root);
  readStyles(root, isOffice);
  rebuildLists(root);
  markTaskLists(root);
  readFigures(root);
  readBlocks(root);
  readTables(root);
  dropImpliedMarks(root);
  dropBlankLines(root);
  for (const each of all(root, "[style]")) {
    const { whiteSpace } = each.style;
    each.removeAttribute("style");
    if (!isOffice && whiteSpace.startsWith("pre")) each.style.whiteSpace = whiteSpace;
  }
}
