import { Download, Ellipsis, Pencil, Save, Trash2, Upload, Users } from "lucide-react";
import { useState } from "react";
import { type Template, type TemplateSource, templateApi } from "../../../api/templates";
import { download } from "../../../core/shell/download";
import { useBilingual } from "../../../i18n/language";
import { Problem } from "../../../i18n/problem";
import { useStore } from "../../../state/store";
import type { DocumentTemplate } from "../../../sync/template/documentTemplate";
import { NameDialog } from "../../../ui/Dialog";
import { IconButton } from "../../../ui/IconButton";
import { Menu, MenuItem, MenuToggle } from "../../../ui/Menu";
import { pickFiles } from "../../../ui/pickFiles";
import { useAction } from "../../../ui/useAction";
import { templateName } from "../names";
import { templateWords } from "../strings/panel";
import { TemplateCard } from "../TemplateCard";

interface Props {
  template: DocumentTemplate;
  templates: Template[];
  reload: () => void;
}

/** Shows the templates to choose from, and the ways to keep, share and exchange them. */
export function TemplateChoice({ template, templates, reload }: Props) {
  const words = useBilingual(templateWords);
  const shown = useStore(template.shown);
  const { writable } = useStore(template.provider.standing);
  const { run, failure } = useAction();
  const [naming, setNaming] = useState<Template | "new" | null>(null);
  const change = (request: Promise<unknown>) => run(() => request.then(reload));
  const namesakes = templates.filter(
    ({ name, shipped }) => name === shown?.template && shipped !== shown.custom,
  );
  const current = namesakes.find(({ mine }) => mine) ?? namesakes[0];

  async function save(source: TemplateSource) {
    try {
      await templateApi.saveTemplate(source, false);
    } catch (error) {
      const exists = error instanceof Problem && error.code === "template_exists";
      if (!exists || !confirm(words.replace)) throw error;
      await templateApi.saveTemplate(source, true);
    }
    reload();
  }

  async function name(name: string) {
    if (naming && naming !== "new")
      return templateApi.changeTemplate(naming.id, { name }).then(reload);
    await template.provider.whenSaved();
    await save({ name, document_id: template.documentId });
  }

  const upload = (files: File[]) =>
    run(async () => {
      for (const file of files) await save({ toml: await file.text() });
    });

  const actions = (offered: Template) => (
    <Menu
      trigger={<IconButton icon={Ellipsis} label={words.actions(templateName(offered.name))} />}
    >
      <MenuItem
        icon={Download}
        label={words.download}
        onSelect={() => download(() => templateApi.templateFile(offered.id))}
      />
      {offered.mine && (
        <>
          <MenuToggle
            icon={Users}
            label={words.share}
            checked={offered.shared}
            onSelect={() =>
              change(templateApi.changeTemplate(offered.id, { shared: !offered.shared }))
            }
          />
          <MenuItem icon={Pencil} label={words.rename} onSelect={() => setNaming(offered)} />
          <MenuItem
            icon={Trash2}
            label={words.remove}
            onSelect={() =>
              confirm(words.confirmRemoval(offered.name)) &&
              change(templateApi.deleteTemplate(offered.id))
            }
          />
        </>
      )}
    </Menu>
  );

  return (
    <div className="template-choice">
      <ul className="template-cards">
        {templates.map((offered) => (
          <li key={offered.id}>
            <TemplateCard
              template={offered}
              aria-pressed={offered === current}
              disabled={!writable}
              onClick={() => template.changes.make({ kind: "template", key: offered.id })}
            />
            {actions(offered)}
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
