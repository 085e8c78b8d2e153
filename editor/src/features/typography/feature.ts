/** Curly quotes, dashes and French spacing, set as they are typed. */

import { Quote } from "lucide-react";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { typographyAtLineEnd, typographyRule, typographySetting } from "./typing";

export const feature: EditorFeature = {
  commands: [
    {
      id: "typography",
      group: "view",
      label: bilingual("Automatic typography", "Typographie automatique"),
      search: "smart quotes guillemets espaces insécables",
      icon: Quote,
      active: () => typographySetting.get() === "on",
      run: () => typographySetting.set(typographySetting.get() === "on" ? "off" : "on"),
    },
  ],
  inputRules: ({ template }) => [typographyRule(template.reader.look)],
  plugins: ({ template }) => ({ beforeKeys: [typographyAtLineEnd(template.reader.look)] }),
};
