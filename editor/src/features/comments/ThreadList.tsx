import { MessagesSquare } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import type { CommentThread } from "../../api/reviewing";
import { mayComment } from "../../api/types";
import { keyNames } from "../../core/commands/keyNames";
import type { EditorContext } from "../../core/context";
import { useSettledState } from "../../core/editing/useSettledState";
import { explain } from "../../i18n/explain";
import { useStore } from "../../state/store";
import { useQuery } from "../../ui/router";
import { ErrorText } from "../../ui/useAction";
import { passagesIn } from "./anchors";
import { COMMENT_KEYS } from "./commands";
import { commentsOf } from "./comments";
import { ThreadCard } from "./ThreadCard";
import { WaitingBoxes } from "./WaitingBoxes";
import { useWords } from "./words";

export default function ThreadList({ context }: { context: EditorContext }) {
  const words = useWords().comments;
  const { editor, provider } = context;
  const comments = commentsOf(context);
  const threads = useStore(comments.threads);
  const error = useStore(comments.error);
  const typed = useStore(comments.typed);
  const active = useStore(comments.active);
  const { role } = useStore(provider.standing);
  const [showsResolved, setShowsResolved] = useState(false);
  useSettledState(editor);
  const { doc } = editor.state;
  const passages = useMemo(() => passagesIn(doc), [doc]);

  const asked = useQuery("comment");
  const isAskedKnown = threads?.some(({ id }) => id === asked);
  useEffect(() => {
    if (!asked || !isAskedKnown) return;
    comments.reveal(asked);
    if (comments.threads.get()?.find(({ id }) => id === asked)?.resolved) setShowsResolved(true);
  }, [asked, isAskedKnown, comments]);

  if (!threads) {
    return (
      error !== null && (
        <>
          <ErrorText>{explain(error)}</ErrorText>
          <WaitingBoxes comments={comments} />
        </>
      )
    );
  }

  // Those on the whole document come first, and those that have lost their passage last.
  const place = ({ id, quote }: CommentThread) =>
    passages.get(id)?.from ?? (quote === "" ? -1 : doc.content.size);
  const isWrittenIn = ({ id, comments: all }: CommentThread) =>
    typed[`reply ${id}`] || all.some((each) => typed[`reword ${each.id}`]);
  const isFolded = (thread: CommentThread) => thread.resolved && !isWrittenIn(thread);
  const ordered = [...threads].sort((one, other) => place(one) - place(other));
  const folded = ordered.filter(isFolded);
  const card = (thread: CommentThread) => (
    <ThreadCard
      key={thread.id}
      context={context}
      thread={thread}
      isActive={thread.id === active}
      isAnchored={passages.has(thread.id)}
    />
  );
  return (
    <>
      {asked && !isAskedKnown && <p className="turn-notice">{words.unknown}</p>}
      {ordered.filter((each) => !isFolded(each)).map(card)}
      {threads.length === 0 && Object.keys(typed).length === 0 && (
        <div className="empty-state">
          <MessagesSquare />
          <h3>{words.emptyTitle}</h3>
          {mayComment(role) && <p>{words.emptyText(keyNames(COMMENT_KEYS))}</p>}
        </div>
      )}
      {folded.length > 0 && (
        <details
          open={showsResolved}
          onToggle={({ currentTarget }) => setShowsResolved(currentTarget.open)}
        >
          <summary>{words.resolved(folded.length)}</summary>
          {showsResolved && folded.map(card)}
        </details>
      )}
    </>
  );
}
