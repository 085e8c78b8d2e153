import { ArrowLeft } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { conversations } from "../../api/conversations";
import { LIBRARY } from "../../api/libraryChanges";
import { projects } from "../../api/projects";
import { AccountMenu } from "../../core/shell/AccountMenu";
import { FailurePage } from "../../core/shell/PlainPage";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { Link, redirect, usePageTitle, useQuery } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { useVisibleViewport } from "../../ui/useVisibleViewport";
import { useAttachingZone } from "../chat/Attachments";
import { Composer } from "../chat/Composer";
import { Thread } from "../chat/Thread";
import { useWords } from "../chat/words";
import { CONVERSATIONS_PATH, placePath } from "../library/places";
import { ConversationMenu } from "./ConversationMenu";
import { conversationWords } from "./conversationWords";
import { StandaloneConversation } from "./standaloneConversation";

const load = () => Promise.all([conversations.list(), projects.list()]);

/**
 * Shows a conversation that has no document. `/c/new` becomes `/c/ID` with the first message, and
 * the page stays as it is.
 */
export default function ConversationPage({ id }: { id: string }) {
  const wanted = id === "new" ? null : id;
  const projectId = useQuery("project");
  const opened = (key: number) => ({
    key,
    conversation: new StandaloneConversation(wanted, projectId),
  });
  const [{ key, conversation }, setOpen] = useState(() => opened(0));
  if (conversation.id !== wanted) setOpen(opened(key + 1));
  return <OpenConversation key={key} conversation={conversation} />;
}

function OpenConversation({ conversation }: { conversation: StandaloneConversation }) {
  const words = useBilingual(conversationWords);
  const { chat } = useWords();
  const [loaded, reload] = useLoaded([LIBRARY, "conversations"], load);
  const { error } = useStore(conversation.thread);
  const firstDraft = useQuery("ask") ?? "";
  const zone = useAttachingZone(conversation.pending);
  const frame = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  useVisibleViewport(frame);
  useEffect(() => conversation.open(), [conversation]);
  useEffect(() => {
    // On a phone, the keyboard would cover what is to be read.
    if (!conversation.id || !matchMedia("(pointer: coarse)").matches) box.current?.focus();
  }, [conversation]);

  const [own, all] = loaded.state === "ready" ? loaded.value : [];
  const listed = own?.conversations.find(({ id }) => id === conversation.id);
  const projectId = listed ? listed.project_id : conversation.projectId;
  const project = all?.projects.find(({ id }) => id === projectId);
  const back = project
    ? placePath({ project_id: project.id, folder_id: null })
    : CONVERSATIONS_PATH;
  const backName = project?.name ?? words.title;
  const title = listed?.title || (conversation.id ? words.untitled : words.create);
  usePageTitle(title);

  if (error !== null) {
    const retry = () => {
      reload();
      void conversation.load();
    };
    return <FailurePage title={words.openFailed} error={error} onRetry={retry} />;
  }
  return (
    <div className="conversation-page" ref={frame} {...zone}>
      <header className="top-bar">
        <Link href={back} className="icon-button" aria-label={backName} title={backName}>
          <ArrowLeft />
        </Link>
        <div className="two-lines">
          <h1>{title}</h1>
          {all && <small>{project ? words.worksInProject(project.name) : words.worksOnAll}</small>}
        </div>
        {listed && all && (
          <ConversationMenu
            conversation={listed}
            projects={all.projects}
            onRemoved={() => redirect(back)}
          />
        )}
        <AccountMenu />
      </header>
      <main className="chat">
        <Thread
          conversation={conversation}
          emptyTitle={words.askTitle}
          emptyText={words.askText}
          surroundings={{ isInProject: Boolean(projectId) }}
          box={box}
        />
        <Composer
          conversation={conversation}
          box={box}
          placeholder={chat.placeholder}
          firstDraft={firstDraft}
        />
      </main>
    </div>
  );
}
