import { ChevronRight } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { AppliedTemplate, Templates } from "../../../api/templates";
import { useBilingual } from "../../../i18n/language";
import type { DocumentTemplate } from "../../../sync/template/documentTemplate";
import { FieldBox } from "../FieldBox";
import { templateWords } from "../strings/panel";
import { FONT_LIST, Setting } from "./Setting";

/** The sections of the parameters in each group. Any other section is an advanced one. */
const GROUPS = {
  page: ["page", "margins", "form", "letter"],
  text: ["fonts", "sizes", "text", "language"],
  colours: ["colors"],
  structure: ["headings", "contents", "cover", "sheet", "quotes", "code"],
  running: ["header", "footer"],
  logo: ["logo"],
  advanced: [] as string[],
};
type GroupName = keyof typeof GROUPS;
const GROUP_NAMES = Object.keys(GROUPS) as GroupName[];

const groupOf = (key: string) =>
  GROUP_NAMES.find((name) => GROUPS[name].includes(key.split(".")[0] ?? "")) ?? "advanced";

interface Props {
  template: DocumentTemplate;
  shown: AppliedTemplate;
  offer: Templates;
  writable: boolean;
}

/** Shows every field and every parameter, in groups. */
export function Settings({ template, shown, offer, writable }: Props) {
  const words = useBilingual(templateWords);
  const id = useId();
  const isLetter = shown.parameters.form === "letter";
  const applies = (key: string) =>
    shown.overridden.includes(key) || !(isLetter ? /^(cover|sheet)\./ : /^letter\./).test(key);

  const group = (name: GroupName | "fields", changed: number, children: ReactNode) => (
    <details key={name} className="group">
      <summary>
        <ChevronRight />
        {words.groups[name]}
        {changed > 0 && <small>{words.changed(changed)}</small>}
      </summary>
      <fieldset disabled={!writable} aria-label={words.groups[name]}>
        {children}
        {name === "running" && <small>{words.runningHint}</small>}
      </fieldset>
    </details>
  );

  return (
    <>
      {group(
        "fields",
        0,
        shown.fields.map((field) => (
          <div key={`${shown.template} ${field.key}`} className="setting">
            <label htmlFor={id + field.key}>{field.label}</label>
            <FieldBox id={id + field.key} field={field} template={template} lang={shown.language} />
          </div>
        )),
      )}
      {GROUP_NAMES.map((name) =>
        group(
          name,
          shown.overridden.filter((key) => groupOf(key) === name).length,
          offer.parameters
            .filter(({ key }) => groupOf(key) === name && applies(key))
            .map((each) => (
              <Setting key={each.key} descriptor={each} template={template} shown={shown} />
            )),
        ),
      )}
      <datalist id={FONT_LIST}>
        {offer.fonts.map((font) => (
          <option key={font} value={font} />
        ))}
      </datalist>
    </>
  );
}
