import { callView, noteView } from "../../features/footnotes/footnoteViews";
import type { Images } from "../../features/images/images";
import { imageView } from "../../features/images/imageView";
import type { DocumentLook } from "../../sync/template/documentTemplate";
import type { NodeViews } from "../schema/extensions";
import { codeView } from "./codeView";
import { contentsView } from "./contentsView";
import { element } from "./element";
import { formulaView } from "./formulaView";
import { frontMatterView } from "./frontMatterView";
import { tableView } from "./tableView";
import { taskView } from "./taskView";

/** The nodes that show as more than their HTML form. */
export const nodeViews = (look: DocumentLook, images: Images): NodeViews => ({
  frontMatter: frontMatterView,
  codeBlock: codeView,
  blockMath: formulaView,
  inlineMath: formulaView,
  table: tableView,
  taskItem: taskView,
  tableOfContents: contentsView(look.reader.look),
  footnoteReference: callView,
  footnoteDefinition: noteView,
  image: imageView(images),
  hardBreak: () => ({ dom: element("br") }),
});
