import "./filePage.css";
import { Download } from "lucide-react";
import { Suspense, useState } from "react";
import { files, type KeptFile } from "../../api/files";
import { LIBRARY } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { NoPage } from "../../core/shell/NoPage";
import { FailurePage, Loading, PlainPage } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { formatBytes, formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { Link, redirect, usePageTitle } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { useLoaded } from "../../ui/useLoaded";
import { placePath, trail } from "../library/places";
import { FileActions, placeOfFile } from "./FileActions";
import { NoPreview } from "./NoPreview";
import { fileWords } from "./strings/files";

const PdfPreview = lazyPart(() => import("./PdfPreview"));

async function load(id: string) {
  const [file, listed] = await Promise.all([files.get(id), projects.list()]);
  return { file, project: listed.projects.find((project) => project.id === file.project?.id) };
}

/** The page of one file: its preview if it has one, and always a way to download it. */
export default function FilePage({ id }: { id: string }) {
  const words = useBilingual(fileWords);
  const [loaded, reload] = useLoaded([LIBRARY, "file", id], () => load(id));
  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "ready") return <OpenFile {...loaded.value} />;
  if (loaded.error instanceof Problem && loaded.error.status === 404) {
    if (loaded.error.cause?.key === "file_in_trash") {
      return <NoPage title={words.inTrash} text={words.inTrashText} />;
    }
    return <NoPage title={words.notShared} text={words.notSharedText} />;
  }
  return <FailurePage title={words.openFailed} error={loaded.error} onRetry={reload} />;
}

interface Props {
  file: KeptFile;
  project?: ListedProject;
}

function OpenFile({ file, project }: Props) {
  const words = useBilingual(fileWords);
  const details = [formatBytes(file.size), file.uploader, formatDateAndTime(file.created_at)];
  usePageTitle(file.name);
  return (
    <PlainPage>
      <main className="file-page">
        <header>
          <Breadcrumbs file={file} project={project} />
          <div>
            <h1>{file.name}</h1>
            <small>{details.filter(Boolean).join(" · ")}</small>
          </div>
          <span className="row">
            <a className="button primary" href={files.contentUrl(file.id)} download={file.name}>
              <Download />
              {words.download}
            </a>
            <FileActions file={file} onTrashed={() => redirect(placePath(placeOfFile(file)))} />
          </span>
        </header>
        {file.preview === "pdf" && (
          <Suspense fallback={<Loading />}>
            <PdfPreview file={file} />
          </Suspense>
        )}
        {file.preview === "image" && <ImagePreview file={file} />}
        {file.preview === null && <NoPreview file={file} title={words.noPreview} />}
      </main>
    </PlainPage>
  );
}

function Breadcrumbs({ file, project }: Props) {
  const label = useBilingual(fileWords).place;
  const { all } = useWords().documents;
  const top = { id: null, name: project?.name ?? all };
  const folders = project ? trail(project, file.folder_id) : [];
  return (
    <nav className="breadcrumbs" aria-label={label}>
      {[top, ...folders].map(({ id, name }) => (
        <Link key={id} href={placePath({ project_id: project?.id ?? null, folder_id: id })}>
          {name}
        </Link>
      ))}
    </nav>
  );
}

function ImagePreview({ file }: { file: KeptFile }) {
  const { previewFailed } = useBilingual(fileWords);
  const [hasFailed, setHasFailed] = useState(false);
  if (hasFailed) return <NoPreview file={file} title={previewFailed} />;
  return <img src={files.pictureUrl(file.id)} alt={file.name} onError={() => setHasFailed(true)} />;
}
