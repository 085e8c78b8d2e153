import { FileText, Trash2 } from "lucide-react";
import { useBilingual } from "../../../i18n/language";
import { Link } from "../../../ui/router";
import { useWords } from "../words";
import { type DocumentChanges, isInTrash } from "./byDocument";
import { changeWords } from "./changeWords";

export function LinkToDocument({ id, title }: { id: string; title: string | undefined }) {
  const { untitled } = useWords();
  return (
    <Link className="document-link" href={`/d/${id}`}>
      <FileText />
      {title || untitled}
    </Link>
  );
}

/** Names a document with a link to it, or says that it is in the trash. */
export function DocumentName({ document }: { document: DocumentChanges }) {
  const { untitled } = useWords();
  const { inTrash } = useBilingual(changeWords);
  if (!isInTrash(document)) return <LinkToDocument id={document.id} title={document.title} />;
  return (
    <p className="document-link in-trash">
      <Trash2 />
      <span>
        {document.title || untitled} <small>{inTrash}</small>
      </span>
    </p>
  );
}
