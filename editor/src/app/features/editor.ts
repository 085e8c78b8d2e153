/** The features of a document's page. They load with it. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { bubble } from "../../features/bubble/feature";
import { chat } from "../../features/chat/feature";
import { clipboard } from "../../features/clipboard/feature";
import { comments } from "../../features/comments/feature";
import { exporting } from "../../features/export/feature";
import { find } from "../../features/find/feature";
import { footnotes } from "../../features/footnotes/feature";
import { handles } from "../../features/handles/feature";
import { images } from "../../features/images/feature";
import { importing } from "../../features/importing/feature";
import { library } from "../../features/library/feature";
import { links } from "../../features/links/feature";
import { outline } from "../../features/outline/feature";
import { palette } from "../../features/palette/feature";
import { recovered } from "../../features/recovered/feature";
import { review } from "../../features/review/feature";
import { search } from "../../features/search/feature";
import { sharing } from "../../features/sharing/feature";
import { slash } from "../../features/slash/feature";
import { source } from "../../features/source/feature";
import { suggesting } from "../../features/suggesting/feature";
import { template } from "../../features/template/feature";
import { trash } from "../../features/trash/feature";
import { typography } from "../../features/typography/feature";
import { versions } from "../../features/versions/feature";

/** The order is that of their components in each slot, and of their plugins at each stage. */
export const EDITOR_FEATURES: EditorFeature[] = [
  review,
  comments,
  chat,
  recovered,
  suggesting,
  handles,
  bubble,
  slash,
  find,
  outline,
  footnotes,
  links,
  typography,
  images,
  clipboard,
  source,
  versions,
  sharing,
  template,
  exporting,
  palette,
  importing,
  library,
  search,
  trash,
];
