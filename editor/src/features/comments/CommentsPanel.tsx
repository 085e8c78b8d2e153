import { MessageSquarePlus, MessagesSquare, X } from "lucide-react";
import { Suspense, useEffect } from "react";
import { mayComment } from "../../api/types";
import type { EditorContext } from "../../core/context";
import { useEditorState } from "../../core/editing/useEditorState";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { lazyPart } from "../../ui/upgrade";
import { chosenPassage } from "./anchors";
import { CommentBox } from "./CommentBox";
import { type Comments, commentsOf, NEW } from "./comments";
import { useWords } from "./words";

// The box for a new comment is not loaded on demand, since it takes the next keys.
const ThreadList = lazyPart(() => import("./ThreadList"));

const LONGEST_QUOTE = 300;

interface ButtonProps {
  comments: Comments;
  open: boolean;
  onClick: () => void;
}

export function CommentsButton({ comments, open, onClick }: ButtonProps) {
  const { title } = useWords().comments;
  const count = useStore(comments.threads)?.filter(({ resolved }) => !resolved).length;
  return (
    <button
      type="button"
      id="comments-button"
      className="icon-button"
      aria-label={title}
      aria-description={count ? String(count) : undefined}
      title={title}
      aria-expanded={open}
      onClick={onClick}
    >
      <MessagesSquare />
    </button>
  );
}

export function CommentsPanel({
  context,
  onClose,
}: {
  context: EditorContext;
  onClose: () => void;
}) {
  const words = useWords().comments;
  const comments = commentsOf(context);
  const isCommenter = mayComment(useStore(context.provider.standing).role);
  const isWriting = NEW in useStore(comments.typed);
  useEffect(() => {
    if (!isCommenter) return;
    comments.loadPeople().catch((error) => console.warn("Nobody can be mentioned.", error));
  }, [comments, isCommenter]);
  return (
    <section className="chat comments" aria-label={words.title}>
      <header>
        <h2>{words.title}</h2>
        {isCommenter && (
          <IconButton icon={MessageSquarePlus} label={words.add} onClick={() => comments.begin()} />
        )}
        <IconButton icon={X} label={words.hide} onClick={onClose} />
      </header>
      <div className="comment-list">
        {isWriting && <NewThread context={context} />}
        <Suspense>
          <ThreadList context={context} />
        </Suspense>
      </div>
    </section>
  );
}

function NewThread({ context }: { context: EditorContext }) {
  const { editor } = context;
  const comments = commentsOf(context);
  const words = useWords().comments;
  const quote = useEditorState(editor, () => {
    const { from = 0, to = 0 } = chosenPassage(editor.state) ?? {};
    return editor.state.doc.textBetween(from, Math.min(to, from + LONGEST_QUOTE), " ");
  });
  return (
    <div className="comment-thread" aria-current>
      {quote ? <p className="comment-quote">{quote}</p> : <small>{words.onWhole}</small>}
      <CommentBox
        comments={comments}
        name={NEW}
        label={words.yours}
        action={words.send}
        send={(wording) => comments.start(wording)}
        onDone={() => comments.leave(comments.active.get() ?? undefined)}
      />
    </div>
  );
}
