import { useState } from "react";
import { LIBRARY } from "../../api/libraryChanges";
import { projects } from "../../api/projects";
import { mayWrite } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { useLoaded } from "../../ui/useLoaded";
import ReplaceDialog, { type ReplaceProps } from "./ReplaceDialog";
import { replacingWords } from "./replacingWords";

/** Offers the find bar's replacement for the whole project, to those who may edit all of it. */
export default function ReplaceInProject(props: ReplaceProps) {
  const words = useBilingual(replacingWords);
  const [loaded] = useLoaded([LIBRARY, "replacing"], projects.list);
  const [isOpen, setIsOpen] = useState(false);
  const listed = loaded.state === "ready" ? loaded.value.projects : [];
  const mayReplace = listed.some(({ id, role }) => id === props.project.id && mayWrite(role));
  return (
    <>
      {mayReplace && (
        <button type="button" className="button small" onClick={() => setIsOpen(true)}>
          {words.inProject}
        </button>
      )}
      {isOpen && <ReplaceDialog {...props} onClose={() => setIsOpen(false)} />}
    </>
  );
}
