import { commenting, type Wording } from "../../api/reviewing";
import { useStore } from "../../state/store";
import { CommentBox } from "./CommentBox";
import { type Comments, NEW } from "./comments";
import { useWords } from "./words";

/** Shows the unsent replies and rewordings while their threads cannot be loaded. */
export function WaitingBoxes({ comments }: { comments: Comments }) {
  const words = useWords().comments;
  const names = Object.keys(useStore(comments.typed)).filter((name) => name !== NEW);
  return names.map((name) => {
    const [kind, id = ""] = name.split(" ");
    const isReply = kind === "reply";
    const request = isReply ? commenting.reply : commenting.change;
    return (
      <div key={name} className="comment-thread">
        <CommentBox
          comments={comments}
          name={name}
          label={isReply ? words.reply : words.yours}
          action={isReply ? words.reply : words.save}
          send={(wording: Wording) => comments.send(request(id, wording))}
          onDone={() => comments.leave()}
        />
      </div>
    );
  });
}
