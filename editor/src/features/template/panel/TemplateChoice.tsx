import { Download, Ellipsis, Pencil, Save, Trash2, Upload, Users } from "lucide-react";
import { useState } from "react";
import { looks, type Template, type TemplateSource } from "../../../api/looks";
import { Problem } from "../../../api/request";
import { download } from "../../../core/shell/download";
import { templateWords } from "../../../i18n/areas/templates";
import { useAreaWords } from "../../../i18n/language";
import { useStore } from "../../../state/store";
import type { DocumentLook } from "../../../sync/template/documentTemplate";
import { NameDialog } from "../../../ui/Dialog";
import { IconButton } from "../../../ui/IconButton";
import { Menu, MenuItem, MenuToggle } from "../../../ui/Menu";
import { pickFiles } from "../../../ui/pickFiles";
import { useAction } from "../../../ui/useAction";
import { templateName } from "../names";
import { TemplateCard } from "../TemplateCard";

interface Props {
  look: DocumentLook;
  templates: Template[];
  reload: () => void;
}

/** The templates to choose from, and the ways to keep, share and exchange them. */
export function TemplateChoice({ look, templates, reload }: Props) {
  const words = useAreaWords(templateWords);
  const shown = useStore(look.shown);
  const { writable } = useStore(look.provider.standing);
  const { run, failure } = useAction();
  const [naming, setNaming] = useState<Template | "new" | null>(null);
  const change = (request: Promise<unknown>) => run(() => request.then(reload));
  const namesakes = templates.filter(
    ({ name, shipped }) => name === shown?.template && shipped !== shown.custom,
  );
  const current = namesakes.find(({ mine }) => mine) ?? namesakes[0];

  async function save(source: TemplateSource) {
    try {
      await looks.saveTemplate(source, false);
    } catch (error) {
      const exists = error instanceof Problem && error.code === "template_exists";
      if (!exists || !confirm(words.replace)) throw error;
      await looks.saveTemplate(source, true);
    }
    reload();
  }

  async function name(name: string) {
    if (naming && naming !== "new") return looks.changeTemplate(naming.id, { name }).then(reload);
    await look.provider.whenSaved();
    await save({ name, document_id: look.documentId });
  }

  const upload = (files: File[]) =>
    run(async () => {
      for (const file of files) await save({ toml: await file.text() });
    });

  const actions = (template: Template) => (
    <Menu
      trigger={<IconButton icon={Ellipsis} label={words.actions(templateName(template.name))} />}
    >
      <MenuItem
        icon={Download}
        label={words.download}
        onSelect={() => download(() => looks.templateFile(template.id))}
      />
      {template.mine && (
        <>
          <MenuToggle
            icon={Users}
            label={words.share}
            checked={template.shared}
            onSelect={() => change(looks.changeTemplate(template.id, { shared: !template.shared }))}
          />
          <MenuItem icon={Pencil} label={words.rename} onSelect={() => setNaming(template)} />
          <MenuItem
            icon={Trash2}
            label={words.remove}
            onSelect={() =>
              confirm(words.confirmRemoval(template.name)) &&
              change(looks.deleteTemplate(template.id))
            }
          />
        </>
      )}
    </Menu>
  );

  return (
    <div className="template-choice">
      <ul className="template-cards">
        {templates.map((template) => (
          <li key={template.id}>
            <TemplateCard
              template={template}
              aria-pressed={template === current}
              disabled={!writable}
              onClick={() => look.changes.make({ kind: "template", key: template.id })}
            />
            {actions(template)}
          </li>
        ))}
      </ul>
      {shown && !current && <small>{words.copyOf(shown.template)}</small>}
      <div className="row">
        <button type="button" className="button small" onClick={() => setNaming("new")}>
          <Save />
          {words.save}
        </button>
        <button type="button" className="button small" onClick={() => pickFiles(".toml", upload)}>
          <Upload />
          {words.upload}
        </button>
      </div>
      {failure}
      {naming && (
        <NameDialog
          title={naming === "new" ? words.save : words.rename}
          intro={naming === "new" ? words.saveIntro : undefined}
          name={naming === "new" ? (current?.mine ? current.name : "") : naming.name}
          submit={name}
          onClose={() => setNaming(null)}
        />
      )}
    </div>
  );
}
