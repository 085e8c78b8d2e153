/** Images: adding, storing, showing, resizing and captioning them. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { IMAGE_COMMANDS } from "./commands";
import { ImageTools } from "./ImageTools";
import { imageGestures } from "./imageGestures";
import { documentImages } from "./images";
import { imageView } from "./imageView";

export const feature: EditorFeature = {
  commands: IMAGE_COMMANDS,
  plugins: (opened) => ({ input: [documentImages(opened).plugin, imageGestures()] }),
  nodeViews: (opened) => ({ image: imageView(documentImages(opened)) }),
  slots: { panels: ImageTools },
};
