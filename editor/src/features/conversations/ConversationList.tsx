import { MessageSquarePlus, MessagesSquare } from "lucide-react";
import type { ListedConversation } from "../../api/conversations";
import type { ListedProject } from "../../api/projects";
import { useBilingual } from "../../i18n/language";
import { Link } from "../../ui/router";
import { useOrdered } from "../library/order";
import { newConversationPath } from "../library/places";
import { Row, Rows } from "../library/Rows";
import { ConversationMenu } from "./ConversationMenu";
import { conversationWords } from "./conversationWords";

interface Props {
  conversations: ListedConversation[];
  projects: ListedProject[];
  /** A project lists a few at first, under its documents, and need not name itself. */
  isInProject?: boolean;
}

export function ConversationList({ conversations, projects, isInProject }: Props) {
  const words = useBilingual(conversationWords);
  const [ordered, momentOf] = useOrdered(conversations);
  return (
    <Rows label={words.title} items={ordered} atFirst={isInProject ? 3 : undefined}>
      {(each) => (
        <Row
          key={each.id}
          href={`/c/${each.id}`}
          icon={MessagesSquare}
          name={each.title || words.untitled}
          details={[!isInProject && projects.find(({ id }) => id === each.project_id)?.name]}
          pinned={each.pinned}
          moment={momentOf(each)}
        >
          <ConversationMenu conversation={each} projects={projects} />
        </Row>
      )}
    </Rows>
  );
}

export function NewConversation(props: { projectId: string | null; className: string }) {
  const label = useBilingual(conversationWords).create;
  return (
    <Link href={newConversationPath(props.projectId)} className={props.className} title={label}>
      <MessageSquarePlus />
      <span>{label}</span>
    </Link>
  );
}

export function ConversationsView(props: Omit<Props, "isInProject">) {
  const words = useBilingual(conversationWords);
  return (
    <main className="documents">
      <header>
        <h1>{words.title}</h1>
        <div className="row">
          <NewConversation projectId={null} className="button primary" />
        </div>
      </header>
      {props.conversations.length > 0 ? (
        <ConversationList {...props} />
      ) : (
        <div className="empty-state">
          <MessagesSquare />
          <h2>{words.emptyTitle}</h2>
          <p>{words.emptyText}</p>
        </div>
      )}
    </main>
  );
}
