import { Check, Ellipsis, Pencil, RotateCcw, Sparkles, Trash2 } from "lucide-react";
import { createElement, type ReactNode, useEffect, useRef } from "react";
import { type CommentThread, commenting, type Remark } from "../../api/reviewing";
import { mayComment } from "../../api/types";
import type { EditorContext } from "../../core/context";
import { formatMoment } from "../../i18n/formats";
import { useStore } from "../../state/store";
import { Avatar } from "../../ui/Avatar";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuItem } from "../../ui/Menu";
import { useAction } from "../../ui/useAction";
import { conversationOf } from "../chat/documentConversation";
import { showChat } from "../chat/panelState";
import { CommentBox } from "./CommentBox";
import { commentsOf } from "./comments";
import { splitAtMentions } from "./mentions";
import { useWords } from "./words";

interface Props {
  context: EditorContext;
  thread: CommentThread;
  isActive: boolean;
  isAnchored: boolean;
}

export function ThreadCard({ context, thread, isActive, isAnchored }: Props) {
  const words = useWords().comments;
  const comments = commentsOf(context);
  const conversation = conversationOf(context);
  const { id, quote, resolved } = thread;
  const isOnWhole = quote === "";
  const { role } = useStore(context.provider.standing);
  const isChatBusy = useStore(conversation.thread).busy;
  const typed = useStore(comments.typed);
  const { run, busy, failure } = useAction();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isActive) card.current?.scrollIntoView({ block: "nearest" });
  }, [isActive]);

  /** The card may go with the request, and the focus must not go with it. */
  const remove = (request: () => Promise<unknown>) =>
    run(async () => {
      await comments.send(request());
      if (comments.active.get() === id) comments.active.set(null);
      requestAnimationFrame(() => {
        if (document.activeElement !== document.body) return;
        (card.current ?? document.getElementById("comments-button"))?.focus();
      });
    });

  function askChat() {
    showChat(context);
    void conversation.address(id, words.addressing, quote);
  }

  const tools = (remark: Remark, isFirst: boolean) => {
    const mayReword = remark.mine && remark.text !== "";
    const mayDelete = (remark.mine || role === "owner") && remark.text !== "";
    const box = `reword ${remark.id}`;
    return (
      <>
        {isFirst && isAnchored && !resolved && (
          <IconButton icon={Sparkles} label={words.ask} disabled={isChatBusy} onClick={askChat} />
        )}
        {isFirst && (
          <IconButton
            icon={resolved ? RotateCcw : Check}
            label={resolved ? words.reopen : words.resolve}
            disabled={busy}
            onClick={() => remove(() => commenting.change(id, { resolved: !resolved }))}
          />
        )}
        {mayDelete && (
          <Menu
            align="end"
            trigger={<IconButton icon={Ellipsis} label={words.options} />}
            refocus={() =>
              box in comments.typed.get() ? comments.write(box) : card.current?.focus()
            }
          >
            {mayReword && (
              <MenuItem
                icon={Pencil}
                label={words.reword}
                onSelect={() => comments.write(box, remark.text)}
              />
            )}
            <MenuItem
              icon={Trash2}
              label={words.delete}
              onSelect={() =>
                confirm(words.confirmDelete) && remove(() => commenting.remove(remark.id))
              }
            />
          </Menu>
        )}
      </>
    );
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the focus does the same
    <article
      ref={card}
      className="comment-thread"
      tabIndex={-1}
      aria-label={isOnWhole ? words.onWhole : (quote ?? words.gone)}
      aria-current={isActive || undefined}
      onClick={() => comments.reveal(id)}
      onFocus={({ target }) => target.matches(":focus-visible") && comments.reveal(id)}
    >
      {isAnchored ? (
        <button
          type="button"
          className="comment-quote"
          title={words.show}
          onClick={() => comments.leave(id)}
        >
          {quote}
        </button>
      ) : (
        <>
          {quote && <s className="comment-quote">{quote}</s>}
          <small>{isOnWhole ? words.onWhole : words.gone}</small>
        </>
      )}
      {thread.comments.map((remark, at) => (
        <Said
          key={remark.id}
          context={context}
          remark={remark}
          onDone={() => card.current?.focus()}
        >
          {mayComment(role) && tools(remark, at === 0)}
        </Said>
      ))}
      {failure}
      {(mayComment(role) || typed[`reply ${id}`]) && (
        <CommentBox
          comments={comments}
          name={`reply ${id}`}
          label={words.reply}
          action={words.reply}
          send={(wording) => comments.send(commenting.reply(id, wording))}
          onDone={() => comments.leave(id)}
        />
      )}
    </article>
  );
}

interface SaidProps {
  context: EditorContext;
  remark: Remark;
  onDone: () => void;
  children: ReactNode;
}

function Said({ context, remark, onDone, children }: SaidProps) {
  const comments = commentsOf(context);
  const words = useWords().comments;
  const { id, author, text, edited, created_at } = remark;
  const people = useStore(comments.people);
  const box = `reword ${id}`;
  const isReworded = box in useStore(comments.typed);
  const pieces = splitAtMentions(text, people).map((piece, at) =>
    at % 2 ? createElement("b", null, piece) : piece,
  );
  return (
    <div className="comment">
      <header>
        <Avatar name={author} />
        <div>
          <strong>{author}</strong>
          <small>
            <time dateTime={created_at}>{formatMoment(created_at)}</time>
            {edited && text && ` · ${words.edited}`}
          </small>
        </div>
        {children}
      </header>
      {isReworded ? (
        <CommentBox
          comments={comments}
          name={box}
          label={words.yours}
          action={words.save}
          send={(wording) => comments.send(commenting.change(id, wording))}
          onDone={onDone}
        />
      ) : text ? (
        createElement("p", null, ...pieces)
      ) : (
        <small>{words.deleted}</small>
      )}
    </div>
  );
}
