import { UserPlus } from "lucide-react";
import { Suspense } from "react";
import type { Subject } from "../../api/access/sharing";
import type { Project } from "../../api/types";
import { FoldingButton } from "../../ui/IconButton";
import { closeView, openView, useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { useWords } from "./words";

const ShareDialog = lazyPart(() => import("./ShareDialog"));

/** Shows the button that opens the dialog of sharing. `within` is the project of a document. */
export function ShareButton(props: { subject: Subject; within?: Project | null }) {
  const isOpen = useQuery("dialog") === "share";
  return (
    <>
      <FoldingButton
        icon={UserPlus}
        label={useWords().share.label}
        aria-haspopup="dialog"
        onClick={() => openView("dialog", "share")}
      />
      <Suspense>
        {isOpen && <ShareDialog {...props} onClose={() => closeView("dialog")} />}
      </Suspense>
    </>
  );
}
