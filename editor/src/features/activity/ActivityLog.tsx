import "./activity.css";
import { useInfiniteQuery } from "@tanstack/react-query";
import { type ActivityLine, readActivity } from "../../api/access/activity";
import type { Subject } from "../../api/access/sharing";
import { useWords } from "../../core/words";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { queries } from "../../state/queries";
import { Dialog } from "../../ui/Dialog";
import { LoadFailure } from "../../ui/LoadFailure";
import { addresses, sentence } from "./sentence";
import { activityWords } from "./strings/log";

/** Shows the log of a document or a project, in a dialog. */
export function ActivityDialog({ subject, onClose }: { subject: Subject; onClose: () => void }) {
  const words = useBilingual(activityWords);
  return (
    <Dialog title={words.title} intro={words.intro} onClose={onClose}>
      <Log subject={subject} />
    </Dialog>
  );
}

/** Shows the log of the whole server, to an administrator. */
export function ServerActivity() {
  return (
    <>
      <p className="quiet">{useBilingual(activityWords).introOfServer}</p>
      <Log subject={null} />
    </>
  );
}

function Log({ subject }: { subject: Subject | null }) {
  const words = useBilingual(activityWords);
  const { loading } = useWords();
  const log = useInfiniteQuery(
    {
      queryKey: ["activity", subject],
      queryFn: ({ pageParam }) => readActivity(subject, pageParam),
      initialPageParam: null as string | null,
      getNextPageParam: (page) => page.next,
    },
    queries,
  );
  const lines = log.data?.pages.flatMap((page) => page.activity) ?? [];
  const loadMore = () => log.isFetching || void (log.data ? log.fetchNextPage() : log.refetch());
  const hasSomeone = lines.some((line) => sentence(line, words).startsWith(`${words.someone} `));

  return (
    <>
      {log.isPending && <p className="quiet">{loading}</p>}
      {log.isSuccess && lines.length === 0 && <p className="quiet">{words.none}</p>}
      {lines.length > 0 && (
        <ol className="activity" aria-label={words.title}>
          {lines.map((line) => (
            <Line key={line.id} line={line} namesProject={subject?.kind !== "project"} />
          ))}
        </ol>
      )}
      {log.isError && <LoadFailure of={{ state: "failed", error: log.error }} onRetry={loadMore} />}
      {log.hasNextPage && !log.isError && (
        <button type="button" className="button" aria-busy={log.isFetching} onClick={loadMore}>
          {words.older}
        </button>
      )}
      {hasSomeone && <small>{words.whoIsSomeone}</small>}
    </>
  );
}

function Line({ line, namesProject }: { line: ActivityLine; namesProject: boolean }) {
  const words = useBilingual(activityWords);
  const { roles } = useWords();
  const { at, item, project, role } = line;
  const details = [
    role && roles[role],
    namesProject && item.kind !== "project" && project && words.inProject(project),
    addresses(line),
  ];
  return (
    <li>
      <p>{sentence(line, words)}</p>
      <small>
        <time dateTime={at}>{formatDateAndTime(at)}</time>
        {details.map((detail) => (detail ? ` · ${detail}` : "")).join("")}
      </small>
    </li>
  );
}
