import { Download } from "lucide-react";
import { imports, type Origin } from "../../api/imports";
import { type DocumentInfo, mayWrite } from "../../api/types";
import { download } from "../../core/shell/download";
import { explainWarnings } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { closeView } from "../../ui/router";
import { importWords } from "./strings/importing";

export default function OriginDialog({ info, origin }: { info: DocumentInfo; origin: Origin }) {
  const words = useBilingual(importWords);
  const lines = explainWarnings(origin.warnings);
  const mayDownload = origin.needs === "owner" ? info.role === "owner" : mayWrite(info.role);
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
            onClick={() => download(() => imports.original(info.id))}
          >
            <Download />
            {words.download}
          </button>
        </div>
      )}
    </Dialog>
  );
}
