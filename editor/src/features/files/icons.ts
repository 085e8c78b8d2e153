import { File, FileArchive, FileImage, FileSpreadsheet, FileType } from "lucide-react";
import type { KeptFile } from "../../api/files";

/** Gives the icon of a file's kind. A name is believed here, since only the icon depends on it. */
export function iconOf({ name, preview }: KeptFile) {
  if (preview === "image") return FileImage;
  if (preview === "pdf") return FileType;
  if (/\.(xls[xm]?|ods|csv|tsv|numbers)$/i.test(name)) return FileSpreadsheet;
  return /\.(zip|7z|rar|tar|t?gz)$/i.test(name) ? FileArchive : File;
}
