import { Globe } from "lucide-react";
import { Suspense } from "react";
import type { ListedProject } from "../../api/projects";
import { sites } from "../../api/publishing";
import { FoldingButton } from "../../ui/IconButton";
import { closeView, openView, useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { useLoaded } from "../../ui/useLoaded";
import { useWords } from "./words";

const PublishDialog = lazyPart(() => import("./dialog/PublishDialog"));

/** Shows an owner whether the project is published, and opens the dialog at `?dialog=publish`. */
export function PublishButton({ project }: { project: ListedProject }) {
  const { publish, published } = useWords().publishing;
  const isOpen = useQuery("dialog") === "publish";
  // If this fails, the dialog says why when it is opened.
  const [site] = useLoaded(["site", project.id, isOpen], () => sites.get(project.id));
  return (
    <>
      <FoldingButton
        icon={Globe}
        label={site.state === "ready" && site.value.published ? published : publish}
        aria-haspopup="dialog"
        onClick={() => openView("dialog", "publish")}
      />
      <Suspense>
        {isOpen && (
          <PublishDialog key={project.id} project={project} onClose={() => closeView("dialog")} />
        )}
      </Suspense>
    </>
  );
}
