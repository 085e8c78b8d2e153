import { Paperclip } from "lucide-react";
import type { Place } from "../../api/types";
import { bilingual } from "../../i18n/bilingual";
import { useBilingual } from "../../i18n/language";
import { MenuItem } from "../../ui/Menu";
import { pickFiles } from "../../ui/pickFiles";
import { reportMissingPart } from "../../ui/upgrade";

const LABEL = bilingual("Add a file…", "Ajouter un fichier…");

/** The item of a menu that keeps any file in that place. Outside a project it shows nothing. */
export function AddFileItem({ place }: { place: Place }) {
  const label = useBilingual(LABEL);
  const keep = (picked: File[]) =>
    import("./keepFiles").then(({ keepFiles }) => keepFiles(picked, place), reportMissingPart);
  return (
    place.project_id && (
      <MenuItem icon={Paperclip} label={label} onSelect={() => pickFiles("", keep)} />
    )
  );
}
