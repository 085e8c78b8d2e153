import { FileText } from "lucide-react";
import type { Edit } from "../../../api/types";
import { Store, useStore } from "../../../state/store";
import { Link } from "../../../ui/router";
import { type Conversation, isElsewhere } from "../conversation";
import type { Entry } from "../entries";
import { ElsewhereEditCard, PageEditCard } from "../thread/EditCard";
import { useWords } from "../words";

const NO_EDITS = new Store<Record<string, Edit>>({});

/** Shows all that an answer's run has changed or proposed. */
export default function RunChanges(props: { conversation: Conversation; answer: Entry }) {
  const { conversation, answer } = props;
  const { untitled } = useWords();
  const { beside } = conversation;
  const { edit, document } = answer;
  const inPage = useStore(beside?.edits.known ?? NO_EDITS)[edit?.id ?? ""];
  return (
    <>
      {inPage && beside && <PageEditCard key={inPage.id} edit={inPage} conversation={beside} />}
      {edit && isElsewhere(edit) && (
        <ElsewhereEditCard key={edit.id} edit={edit} onSettled={() => conversation.load()} />
      )}
      {document && (
        <Link className="document-link" href={`/d/${document.id}`}>
          <FileText />
          {document.title || untitled}
        </Link>
      )}
    </>
  );
}
