import "./sharing.css";
import { ArrowRightLeft, History } from "lucide-react";
import { useState } from "react";
import { type Access, type Subject, sharing } from "../../api/access/sharing";
import { libraryChanged } from "../../api/libraryChanges";
import type { Project } from "../../api/types";
import { signedInUser } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { LoadFailure } from "../../ui/LoadFailure";
import { Link, redirect } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { ActivityDialog } from "../activity/ActivityLog";
import { AccessList } from "./AccessList";
import { AddPeople } from "./AddPeople";
import { HandOverDialog } from "./HandOverDialog";
import { PublicNote } from "./PublicNote";
import { ShareLinks } from "./ShareLinks";
import { shareWords } from "./strings/dialog";
import { handOverWords } from "./strings/handOver";

interface Props {
  subject: Subject;
  within?: Project | null;
  onClose: () => void;
}

export default function ShareDialog({ subject, within, onClose }: Props) {
  const words = useBilingual(shareWords);
  const handOver = useBilingual(handOverWords);
  const { kind, id } = subject;
  const [loaded, reload] = useLoaded(["access", kind, id], () => sharing.list({ kind, id }));
  const [over, setOver] = useState<"activity" | "handOver" | null>(null);
  const access = loaded.state === "ready" ? loaded.value : null;
  const pending = access?.invitations.map(({ email }) => email) ?? [];

  function stepDown(hasLeft: boolean) {
    if (hasLeft) redirect("/");
    else onClose();
    libraryChanged();
  }

  return (
    <Dialog title={words.title[kind]} intro={words.intro[kind]} onClose={onClose}>
      {kind === "document" && loaded.state !== "failed" && <PublicNote documentId={id} />}
      <AddPeople subject={subject} pending={pending} onChanged={reload} />
      <LoadFailure of={loaded} onRetry={reload} />
      {access && (
        <>
          <AccessList
            subject={subject}
            access={access}
            onChanged={reload}
            onSteppedDown={stepDown}
          />
          {within && <ThroughProject project={within} access={access} />}
          <ShareLinks subject={subject} links={access.links} reload={reload} />
          <div className="dialog-part share-actions">
            <div className="row">
              <button type="button" className="button" onClick={() => setOver("activity")}>
                <History />
                {words.activity}
              </button>
              {!within && (
                <button type="button" className="button" onClick={() => setOver("handOver")}>
                  <ArrowRightLeft />
                  {handOver.open}
                </button>
              )}
            </div>
          </div>
        </>
      )}
      {over === "activity" && <ActivityDialog subject={subject} onClose={() => setOver(null)} />}
      {over === "handOver" && (
        <HandOverDialog
          subject={subject}
          onDone={() => stepDown(false)}
          onClose={() => setOver(null)}
        />
      )}
    </Dialog>
  );
}

/** Says whom the document belongs to. Only the project's own dialog changes who that lets in. */
function ThroughProject({ project, access }: { project: Project; access: Access }) {
  const words = useBilingual(shareWords);
  const self = access.people.find(({ email }) => email === signedInUser()?.email);
  return (
    <div className="aside-note">
      <p>
        {words.throughProject(project.name)} {access.project_links.length > 0 && words.projectLinks}
      </p>
      {self?.owns_project && (
        <Link className="button" href={`/?project=${project.id}&dialog=share`}>
          {words.seeWho}
        </Link>
      )}
    </div>
  );
}
