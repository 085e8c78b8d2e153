import type { Editor } from "@tiptap/core";
import { Download, FileArchive, FileCode, FileText, Globe } from "lucide-react";
import { api } from "../../api/api";
import { EXPORT_FORMATS, type ExportFormat } from "../../api/types";
import { isA } from "../../core/schema/types";
import { download } from "../../core/shell/download";
import { language } from "../../i18n/language";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { FoldingButton } from "../../ui/IconButton";
import { Menu, MenuItem } from "../../ui/Menu";
import { FORMAT_NAMES } from "./formatNames";
import { useWords } from "./words";

const ICONS = {
  pdf: FileText,
  docx: FileText,
  odt: FileText,
  html: Globe,
  md: FileCode,
  zip: FileArchive,
};

interface Props {
  documentId: string;
  provider: Provider;
  editor: Editor | null;
}

export function ExportMenu(props: Props) {
  const { label } = useWords().exporting;
  return (
    <Menu align="end" trigger={<FoldingButton icon={Download} label={label} />}>
      <Formats {...props} />
    </Menu>
  );
}

/**
 * Lists the formats. It is apart from the menu, so that the document is searched only as it opens.
 */
function Formats({ documentId, provider, editor }: Props) {
  const reading = useStore(language);
  const formats: ExportFormat[] = [...EXPORT_FORMATS];
  if (editor && hasImageFiles(editor)) formats.push("zip");
  return formats.map((format) => (
    <MenuItem
      key={format}
      icon={ICONS[format]}
      label={FORMAT_NAMES[format][reading]}
      onSelect={() => exportAs(documentId, provider, format)}
    />
  ));
}

export const exportAs = (documentId: string, provider: Provider, format: ExportFormat) =>
  download(() => provider.whenSaved().then(() => api.exportDocument(documentId, format)));

export function hasImageFiles({ state }: Editor): boolean {
  let found = false;
  state.doc.descendants((node) => {
    found ||= isA(node, "image") && !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(node.attrs.src);
    return !found;
  });
  return found;
}
