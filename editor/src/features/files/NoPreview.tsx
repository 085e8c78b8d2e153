import type { KeptFile } from "../../api/files";
import { useBilingual } from "../../i18n/language";
import { iconOf } from "./icons";
import { fileWords } from "./strings/files";

/** Stands in for a preview. Its title says why there is none. */
export function NoPreview({ file, title }: { file: KeptFile; title: string }) {
  const { openElsewhere } = useBilingual(fileWords);
  const Icon = iconOf(file);
  return (
    <div className="empty-state">
      <Icon />
      <h2>{title}</h2>
      <p>{openElsewhere}</p>
    </div>
  );
}
