import { FileX, X } from "lucide-react";
import { useState } from "react";
import { type FailedImport, imports } from "../../api/imports";
import { useWords } from "../../core/words";
import { explainFailure, explainWarnings } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { Link } from "../../ui/router";
import { changing } from "../library/changing";
import { placePath } from "../library/places";
import { stopImporting } from "./importer";
import { type Report, report, unsent } from "./report";
import { importWords } from "./strings/importing";

const FAILURES_AT_FIRST = 5;

interface Props {
  now: Report | null;
  failures: FailedImport[];
  projectId: string | null;
}

export default function ImportNews({ now, failures, projectId }: Props) {
  return (
    <>
      {now?.current && <Progress {...now} current={now.current} />}
      {now && !now.current && <Outcome {...now} projectId={projectId} />}
      {failures.length > 0 && <Failures failures={failures} />}
    </>
  );
}

function Progress({ current, done, total }: Report & { current: NonNullable<Report["current"]> }) {
  const words = useBilingual(importWords);
  const { name, sent, read, isCutOff } = current;
  // Alone, a zip counts its own files.
  const counted = total === 1 && read ? read : { done, total };
  const label = words.progress(Math.min(counted.done + 1, counted.total), counted.total);
  // Sending a file counts for half, and the server's reading for the rest.
  const part = (sent + (read ? read.done / read.total : 0)) / 2;
  return (
    <section className="import-news" aria-live="off">
      <header>
        <span className="two-lines">
          <strong>{label}</strong>
          <small>{name}</small>
        </span>
        <button type="button" className="button small" onClick={stopImporting}>
          {words.stop}
        </button>
      </header>
      <progress aria-label={label} max={total} value={done + part} />
      {isCutOff && <p role="status">{words.cutOff}</p>}
    </section>
  );
}

function Outcome({
  documents,
  warnings,
  skipped,
  isCutShort,
  projectId,
}: Report & { projectId: string | null }) {
  const words = useBilingual(importWords);
  const { close } = useWords();
  const elsewhere = new Map(
    documents.flatMap(({ project }) =>
      project && project.id !== projectId ? [[project.id, project.name]] : [],
    ),
  );
  const flawed = documents.filter((each) => each.warnings.length > 0);
  return (
    <section className="import-news">
      <header>
        <h2>{words.imported(documents.length)}</h2>
        <IconButton icon={X} label={close} onClick={() => report.set(null)} />
      </header>
      {[...elsewhere].map(([id, name]) => (
        <Link key={id} href={placePath({ project_id: id, folder_id: null })}>
          {words.openProject(name)}
        </Link>
      ))}
      {skipped > 0 && <p>{words.skipped(skipped)}</p>}
      {isCutShort && <p>{words.cutShort}</p>}
      {explainWarnings(warnings).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {flawed.length > 0 && (
        <details open={flawed.length <= FAILURES_AT_FIRST}>
          <summary>{words.leftOutOf(flawed.length)}</summary>
          <ul>
            {flawed.map((each) => (
              <li key={each.id}>
                <div>
                  <Link href={`/d/${each.id}`}>{each.file}</Link>
                  {explainWarnings(each.warnings).map((line) => (
                    <p key={line}>{line}</p>
                  ))}
                </div>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

async function dismiss(failures: FailedImport[]): Promise<void> {
  const own = unsent.get();
  unsent.set(own.filter((each) => !failures.includes(each)));
  for (const failure of failures) if (!own.includes(failure)) await imports.dismiss(failure.id);
}

function Failures({ failures }: { failures: FailedImport[] }) {
  const words = useBilingual(importWords);
  const [showsAll, setShowsAll] = useState(false);
  const dismissing = (some: FailedImport[]) => () => changing(words.notDismissed, dismiss(some));
  return (
    <section className="import-news failed">
      <header>
        <h2>{words.failed(failures.length)}</h2>
        {failures.length > 1 && (
          <button type="button" className="button small" onClick={dismissing(failures)}>
            {words.dismissAll}
          </button>
        )}
      </header>
      <ul>
        {failures.slice(0, showsAll ? undefined : FAILURES_AT_FIRST).map((each) => (
          <li key={each.id}>
            <FileX />
            <div>
              <strong>{each.name}</strong>
              <p>{explainFailure(each)}</p>
            </div>
            <IconButton icon={X} label={words.dismiss(each.name)} onClick={dismissing([each])} />
          </li>
        ))}
      </ul>
      {failures.length > FAILURES_AT_FIRST && (
        <button
          type="button"
          className="button small"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {words.showAll}
        </button>
      )}
    </section>
  );
}
