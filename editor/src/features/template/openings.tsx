/** The fields that print before the text, each laid out as it prints. */

import type { ReactNode } from "react";
import type { AppliedTemplate, TemplateField } from "../../api/templates";

interface Props {
  fields: TemplateField[];
  box: (field: TemplateField) => ReactNode;
}

const IN_BYLINE = ["organisation", "author", "date"];

export function TitleBlock({ fields, box }: Props) {
  const byline = fields.filter(({ key }) => IN_BYLINE.includes(key));
  return (
    fields.length > 0 && (
      <div className="title-block">
        {fields.filter((field) => !byline.includes(field)).map(box)}
        {byline.length > 0 && (
          <div className="byline">
            {byline.map((field) => (
              <div key={field.key}>{box(field)}</div>
            ))}
          </div>
        )}
      </div>
    )
  );
}

/**
 * Shows the cover. It is shorter than its page. Where a heading is the title, all of it follows
 * that heading.
 */
export function Cover({ fields, box, isUnderTitle }: Props & { isUnderTitle: boolean }) {
  const boxes = (...keys: string[]) => fields.filter(({ key }) => keys.includes(key)).map(box);
  const [title] = boxes("title");
  return (
    fields.length > 0 && (
      <div className="cover">
        {!isUnderTitle && boxes("organisation")}
        {title && <div className="cover-title">{title}</div>}
        {boxes("subtitle")}
        <footer>{boxes(...(isUnderTitle ? IN_BYLINE : ["author", "date"]))}</footer>
      </div>
    )
  );
}

export function HeaderSheet({ fields, box }: Props) {
  return (
    fields.length > 0 && (
      <dl className="header-sheet">
        {fields.map((field) => (
          <div key={field.key}>
            <dt>{field.label}</dt>
            <dd>{box(field)}</dd>
          </div>
        ))}
      </dl>
    )
  );
}

export function Letterhead({ fields, box, look }: Props & { look: AppliedTemplate }) {
  const [sender, recipient, place, date, subject] = "sender recipient place date subject"
    .split(" ")
    .map((key) => fields.find((field) => field.key === key));
  const isFrench = look.language === "fr";
  const article = isFrench && /^(\d|$)/.test(date?.value ?? "") ? "le\u00a0" : "";
  const isLabelled = /^(objet|subject|re)\s*:/i.test(subject?.value ?? "");
  return (
    fields.length > 0 && (
      <div className="letterhead" data-window={look.parameters["letter.window"]}>
        {sender && box(sender)}
        {recipient && box(recipient)}
        <div className="dateline">
          {place && box(place)}
          {place && date && <span>,&nbsp;{article}</span>}
          {date && box(date)}
        </div>
        {subject && (
          <div className="subject">
            {!isLabelled && (
              <span aria-hidden>{`${subject.label}${isFrench ? "\u00a0" : ""}:\u00a0`}</span>
            )}
            {box(subject)}
          </div>
        )}
      </div>
    )
  );
}
