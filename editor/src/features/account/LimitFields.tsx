import { useId } from "react";
import type { ListedProject } from "../../api/projects";
import { useBilingual } from "../../i18n/language";
import { CheckField } from "../../ui/Field";
import { credentialWords } from "./strings/credentials";

interface Props {
  projects: ListedProject[];
  /** The program asks for no more than to read, so there is nothing to choose. */
  isAlwaysReadOnly?: boolean;
}

/** The fields of a form that keep a token to one project, or to reading. */
export function LimitFields({ projects, isAlwaysReadOnly = false }: Props) {
  const words = useBilingual(credentialWords);
  const id = useId();
  return (
    <>
      <div className="field">
        <label htmlFor={id}>{words.reach}</label>
        <select id={id} name="project_id">
          <option value="">{words.everything}</option>
          {projects.map((project) => (
            <option key={project.id} value={project.id}>
              {words.oneProject(project.name)}
            </option>
          ))}
        </select>
      </div>
      <CheckField
        label={words.readOnly}
        hint={isAlwaysReadOnly ? words.asksOnlyToRead : words.readOnlyHint}
        name="read_only"
        defaultChecked={isAlwaysReadOnly}
        disabled={isAlwaysReadOnly}
      />
    </>
  );
}

/** Reads those fields as the API takes them. */
export const limitsOf = (fields: Record<string, string>) => ({
  read_only: "read_only" in fields,
  project_id: fields.project_id || null,
});
