import { Sparkles } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import { libraryChanged } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { joined, Unsent } from "../../core/offline/unsent";
import { useBilingual } from "../../i18n/language";
import { Dialog, FormDialog } from "../../ui/Dialog";
import { closeView, openView, useQuery } from "../../ui/router";
import { projectWords } from "./strings/projects";

const LONGEST = 2000;

/**
 * Shows what goes with every message to the chat in a project. Its owner writes it, and all read
 * it.
 */
export function StandingInstructions({ project }: { project: ListedProject }) {
  const words = useBilingual(projectWords);
  const isOpen = useQuery("dialog") === "instructions";
  const { instructions, role } = project;
  if (!instructions && role !== "owner") return null;
  const dialog = {
    title: words.instructions,
    intro: words.instructionsIntro,
    onClose: () => closeView("dialog"),
  };
  return (
    <>
      <button
        type="button"
        className="icon-button standing"
        data-written={instructions ? true : undefined}
        title={`${words.instructions}\n${instructions || words.noInstructions}`}
        aria-haspopup="dialog"
        onClick={() => openView("dialog", "instructions")}
      >
        <Sparkles />
        <span className="unseen">
          {words.instructions} {instructions}
        </span>
      </button>
      {isOpen && role !== "owner" && (
        <Dialog {...dialog}>
          <p className="plain-text">{instructions}</p>
        </Dialog>
      )}
      {isOpen && role === "owner" && <InstructionsForm project={project} {...dialog} />}
    </>
  );
}

interface FormProps {
  project: ListedProject;
  title: string;
  intro: string;
  onClose: () => void;
}

/**
 * Edits a project's instructions. What is typed outlasts a reload, until the dialog is saved or
 * closed.
 */
function InstructionsForm({ project, onClose, ...dialog }: FormProps) {
  const words = useBilingual(projectWords);
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [unsent] = useState(() => new Unsent<string>("instructions", () => project.id));
  useEffect(
    () =>
      unsent.open((left) => {
        const field = box.current as HTMLTextAreaElement;
        field.value = field.value === field.defaultValue ? left : joined(left, field.value);
        unsent.keep(field.value);
      }),
    [unsent],
  );

  function close() {
    unsent.keep(null);
    onClose();
  }

  return (
    <FormDialog
      {...dialog}
      onClose={close}
      submit={({ text = "" }) => projects.instruct(project.id, text.trim()).then(libraryChanged)}
    >
      <div className="field">
        <label htmlFor={id}>{words.instructionsLabel}</label>
        <textarea
          ref={box}
          id={id}
          name="text"
          rows={8}
          maxLength={LONGEST}
          defaultValue={project.instructions}
          placeholder={words.instructionsExample}
          onChange={({ target }) => unsent.keep(target.value)}
        />
      </div>
    </FormDialog>
  );
}
