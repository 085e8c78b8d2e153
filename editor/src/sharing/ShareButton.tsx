import { UserPlus } from "lucide-react";
import { Suspense } from "react";
import type { Subject } from "../api/sharing";
import type { Project } from "../api/types";
import { useWords } from "../i18n/language";
import { closeView, openView, useQuery } from "../shell/router";
import { lazyPart } from "../shell/upgrade";
import { FoldingButton } from "../ui/IconButton";

const ShareDialog = lazyPart(() => import("./ShareDialog"));

/** `within` is the project of a document. */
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
