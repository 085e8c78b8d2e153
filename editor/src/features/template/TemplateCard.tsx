import type { ComponentProps } from "react";
import type { Template } from "../../api/templates";
import { templateName } from "./names";
import { Thumbnail } from "./Thumbnail";
import { useWords } from "./words";

export function TemplateCard(props: ComponentProps<"button"> & { template: Template }) {
  const { template, ...button } = props;
  const { sharedBy } = useWords().documents;
  const name = templateName(template.name);
  const origin = template.owner && !template.mine ? ` · ${sharedBy(template.owner)}` : "";
  return (
    <button type="button" className="template-card" title={name + origin} {...button}>
      <Thumbnail parameters={template.parameters} />
      <span>{name}</span>
    </button>
  );
}
