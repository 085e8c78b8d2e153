import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { TemplateDifference } from "../../api/types";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { choiceName, parameterName, templateName } from "./names";
import { fieldNames } from "./strings/fields";
import { useWords } from "./words";

const UNITS: [RegExp, string][] = [
  [/^margins\.|^logo\.width$/, "\u00a0mm"],
  [/^sizes\.|^text\.paragraph_spacing$/, "\u00a0pt"],
  [/^text\.line_spacing$/, ""],
];

/** Shows what a change did to the template, its parameters and its fields, in words. */
export function TemplateDiff({ differences }: { differences: TemplateDifference[] }) {
  const { template: words, labelled } = useWords();
  const fields = useBilingual(fieldNames);
  const fieldName = (key: string) => (Object.hasOwn(fields, key) ? fields[key] : undefined);

  function shown({ kind, key }: TemplateDifference, value: string): ReactNode {
    if (!value) return words.none;
    if (kind === "template") return templateName(value);
    if (kind === "field" || /^(header|footer|fonts)\./.test(key)) return value;
    if (key === "sheet.fields")
      return value
        .split(", ")
        .map((field) => fieldName(field) ?? field)
        .join(", ");
    if (key === "logo.image") return words.anImage;
    if (key.startsWith("colors.")) {
      return (
        <>
          <span className="swatch" style={{ backgroundColor: value }} />
          {value}
        </>
      );
    }
    const unit = UNITS.find(([keys]) => keys.test(key))?.[1];
    return unit === undefined ? choiceName(value) : `${formatNumber(Number(value))}${unit}`;
  }

  return differences.map((difference) => {
    const { kind, key, label, before, after } = difference;
    const other = kind === "template" ? words.label : parameterName(key);
    const name = kind === "field" ? (fieldName(key) ?? label ?? key) : other;
    return (
      <p key={`${kind} ${key}`} className="look-diff">
        {labelled(name)}
        {before && kind !== "template" && (
          <>
            {shown(difference, before)}
            <ArrowRight role="img" aria-hidden={false} aria-label={words.becomes} />
          </>
        )}
        <b>{shown(difference, after)}</b>
      </p>
    );
  });
}
