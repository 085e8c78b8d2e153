import type { OpenDocument } from "../context";
import { editorFeatures } from "../registry/editorRegistry";
import type { NodeViews } from "../schema/extensions";
import { codeView } from "./codeView";
import { contentsView } from "./contentsView";
import { element } from "./element";
import { formulaView } from "./formulaView";
import { frontMatterView } from "./frontMatterView";
import { tableView } from "./tableView";
import { taskView } from "./taskView";

const builtInViews = ({ template }: OpenDocument): NodeViews => ({
  frontMatter: frontMatterView,
  codeBlock: codeView,
  blockMath: formulaView,
  inlineMath: formulaView,
  table: tableView,
  taskItem: taskView,
  tableOfContents: contentsView(template.reader.look),
  hardBreak: () => ({ dom: element("br") }),
});

/** Gives the views of the nodes that show as more than their HTML form, the features' included. */
export function nodeViews(opened: OpenDocument): NodeViews {
  const added = editorFeatures().map((feature) => feature.nodeViews?.(opened));
  return Object.assign(builtInViews(opened), ...added);
}
