import { Download } from "lucide-react";
import { imports, type Origin } from "../../api/imports";
import { mayWrite, type Role } from "../../api/types";
import { download } from "../../core/shell/download";
import { explainWarnings } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { closeView } from "../../ui/router";
import { importWords } from "./strings/importing";

interface Props {
  id: string;
  role: Role;
  origin: Origin;
}

export default function OriginDialog({ id, role, origin }: Props) {
  const words = useBilingual(importWords);
  const lines = explainWarnings(origin.warnings);
  const mayDownload = origin.needs === "owner" ? role === "owner" : mayWrite(role);
  return (
    <Dialog
      title={words.importedFrom(origin.name)}
      intro={lines.length > 0 ? words.leftOut : words.noWarning}
      onClose={() => closeView("dialog")}
    >
      {lines.map((line) => (
        <p key={line} className="turn-notice">
          {line}
        </p>
      ))}
      {mayDownload && (
        <div className="row">
          <button
            type="button"
            className="button"
            onClick={() => download(() => imports.original(id))}
          >
            <Download />
            {words.download}
          </button>
        </div>
      )}
    </Dialog>
  );
}
