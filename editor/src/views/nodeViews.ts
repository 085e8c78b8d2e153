import type { NodeViews } from "../schema/extensions";
import { codeView } from "./codeView";
import { contentsView } from "./contentsView";
import { element } from "./element";
import { footnoteReferenceView } from "./footnoteReferenceView";
import { formulaView } from "./formulaView";
import { frontMatterView } from "./frontMatterView";
import { imageView } from "./imageView";
import { tableView } from "./tableView";
import { taskView } from "./taskView";

/** The nodes that show as more than their HTML form. */
export const nodeViews = (documentId: string): NodeViews => ({
  frontMatter: frontMatterView,
  codeBlock: codeView,
  blockMath: formulaView,
  inlineMath: formulaView,
  table: tableView,
  taskItem: taskView,
  tableOfContents: contentsView,
  footnoteReference: footnoteReferenceView,
  image: imageView(documentId),
  hardBreak: () => ({ dom: element("br") }),
});
