import { Image, Images, ImageUp, ZoomIn, ZoomOut } from "lucide-react";
import { type Command, editing } from "../../core/commands/command";
import { bilingual } from "../../i18n/bilingual";
import {
  addImages,
  library,
  pickImages,
  replaceWithFile,
  resizeImage,
  selectedImage,
} from "./imageEditing";

export const IMAGE_COMMANDS: Command[] = [
  {
    id: "image",
    direct: true,
    group: "insert",
    order: -1,
    label: bilingual("Image", "Image"),
    search: "picture photo figure",
    icon: Image,
    run({ editor }) {
      pickImages((files) => addImages(editor.view, files));
      editor.view.focus();
    },
  },
  {
    id: "storedImage",
    direct: true,
    group: "insert",
    order: -1,
    label: bilingual("Uploaded image…", "Image déjà envoyée…"),
    search: "picture photo library bibliothèque gallery galerie",
    icon: Images,
    run: ({ editor }) => library.set((image) => addImages(editor.view, [image])),
  },
  {
    id: "largerImage",
    group: "item",
    label: bilingual("Larger image", "Agrandir l’image"),
    icon: ZoomIn,
    keys: "Mod-Alt-k",
    ...editing(resizeImage(1)),
  },
  {
    id: "smallerImage",
    group: "item",
    label: bilingual("Smaller image", "Réduire l’image"),
    icon: ZoomOut,
    keys: "Mod-Alt-j",
    ...editing(resizeImage(-1)),
  },
  {
    id: "replaceImage",
    direct: true,
    group: "item",
    label: bilingual("Replace the image…", "Remplacer l’image…"),
    icon: ImageUp,
    enabled: ({ editor }) => selectedImage(editor.state) !== null,
    run: ({ editor }) => replaceWithFile(editor.state),
  },
];
