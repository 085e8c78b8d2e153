import { RotateCcw, Trash2 } from "lucide-react";
import { type ChangeEvent, useId } from "react";
import { api } from "../../../api/api";
import { storing } from "../../../api/images";
import type { AppliedTemplate, Descriptor, Value } from "../../../api/templates";
import { useBilingual } from "../../../i18n/language";
import type { DocumentTemplate } from "../../../sync/template/documentTemplate";
import { IconButton } from "../../../ui/IconButton";
import { pickFiles } from "../../../ui/pickFiles";
import { useShownText } from "../../../ui/text/showText";
import { useAction } from "../../../ui/useAction";
import { choiceName, parameterName } from "../names";
import { templateWords } from "../strings/panel";
import { useTyped } from "../useTyped";

export const FONT_LIST = "suggested-fonts";

interface ControlProps {
  id: string;
  descriptor: Descriptor;
  value: Value;
  template: DocumentTemplate;
}

/** Shows one parameter: its name, its control, and the way back to the template's value. */
export function Setting(props: {
  descriptor: Descriptor;
  template: DocumentTemplate;
  shown: AppliedTemplate;
}) {
  const { descriptor, template, shown } = props;
  const { key, type } = descriptor;
  const words = useBilingual(templateWords);
  const id = useId();
  const name = parameterName(key);
  const isOverridden = shown.overridden.includes(key);
  const Control = CONTROLS[type];

  function reset() {
    template.changes.make({ kind: "parameter", key, value: null });
    document.getElementById(id)?.focus();
  }

  return (
    <div className="setting" data-type={type} data-overridden={isOverridden || undefined}>
      <label htmlFor={id}>{name}</label>
      {isOverridden && <IconButton icon={RotateCcw} label={words.reset(name)} onClick={reset} />}
      <Control
        id={id}
        descriptor={descriptor}
        value={shown.parameters[key] ?? ""}
        template={template}
      />
    </div>
  );
}

function Choice({ id, descriptor: { key, choices }, value, template }: ControlProps) {
  return (
    <select
      id={id}
      value={String(value)}
      onChange={({ target }) =>
        template.changes.make({ kind: "parameter", key, value: target.value })
      }
    >
      {choices?.map((choice) => (
        <option key={choice} value={choice}>
          {key === "page.paper" && choice === "letter" ? "US Letter" : choiceName(choice)}
        </option>
      ))}
    </select>
  );
}

function Switch({ id, descriptor: { key }, value, template }: ControlProps) {
  return (
    <input
      id={id}
      type="checkbox"
      checked={value === true}
      onChange={({ target }) =>
        template.changes.make({ kind: "parameter", key, value: target.checked })
      }
    />
  );
}

function Colour({ id, descriptor: { key }, value, template }: ControlProps) {
  return (
    <input
      id={id}
      type="color"
      value={String(value)}
      onChange={({ target }) =>
        template.changes.draft({ kind: "parameter", key, value: target.value })
      }
      onBlur={template.changes.flush}
    />
  );
}

/**
 * Shows the box of a parameter that is typed. A value that is half typed, such as the 1 of 15 mm,
 * is not sent.
 */
function Typed({ id, descriptor, value, template }: ControlProps) {
  const { key, type, min, max, step, unit } = descriptor;
  const words = useBilingual(templateWords);
  const means = (text: string) =>
    type === "number" ? String(Number(text)) : text.replace(type === "list" ? /[\s,]/g : /\s/g, "");
  const isProse = (type === "text" || type === "css") && key !== "language";
  const stored = Array.isArray(value) ? value.join(", ") : `${value}`;
  const [text, setTyped] = useTyped(stored, isProse ? String : means);
  const box = useShownText<HTMLInputElement & HTMLTextAreaElement>(text);

  // A step only sets the pace of the arrows: 25.4 mm is a fine margin.
  const isWhole = ({ validity }: HTMLInputElement | HTMLTextAreaElement) =>
    !validity.valueMissing &&
    !validity.rangeUnderflow &&
    !validity.rangeOverflow &&
    !validity.patternMismatch;

  const shared = {
    id,
    ...(isProse ? { ref: box } : { value: text }),
    spellCheck: false,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) {
      setTyped(target.value);
      if (!isWhole(target)) return;
      const typed = type === "font" ? target.value.trim() : target.value;
      if (isProse) template.changes.type({ kind: "parameter", key, value: typed });
      else
        template.changes.draft({
          kind: "parameter",
          key,
          value: type === "number" ? +typed : typed,
        });
    },
    onBlur() {
      setTyped(null);
      template.changes.flush();
    },
  };
  if (type === "css") return <textarea {...shared} placeholder={words.stylesheetHint} />;
  if (type === "font") return <input {...shared} required list={FONT_LIST} />;
  if (key === "language") {
    const pattern = "[A-Za-z]{2,3}([\\-_][A-Za-z]{4})?([\\-_][A-Za-z]{2})?";
    return <input {...shared} pattern={pattern} placeholder={words.languageHint} />;
  }
  if (type !== "number") return <input {...shared} maxLength={type === "text" ? 200 : undefined} />;
  const isOutside = text !== "" && (+text < (min ?? 0) || +text > (max ?? Infinity));
  return (
    <>
      <span className="measure">
        <input
          {...shared}
          type="number"
          required
          {...{ min, max, step }}
          aria-invalid={isOutside}
        />
        <small>{unit}</small>
      </span>
      {isOutside && <small className="range">{words.range(min ?? 0, max ?? 0)}</small>}
    </>
  );
}

function Picture({ id, descriptor: { key }, value, template }: ControlProps) {
  const words = useBilingual(templateWords);
  const { run, busy, failure } = useAction();
  const set = (value: string) => template.changes.make({ kind: "parameter", key, value });
  const upload = ([file]: File[]) =>
    file && run(async () => set(await storing.upload(template.documentId, file)));
  return (
    <>
      <span className="picture">
        {value && <img src={api.imageUrl(template.documentId, String(value))} alt="" />}
        <button
          id={id}
          type="button"
          className="button small"
          disabled={busy}
          onClick={() => pickFiles("image/*", upload)}
        >
          {words.chooseImage}
        </button>
        {value && <IconButton icon={Trash2} label={words.removeLogo} onClick={() => set("")} />}
      </span>
      {failure}
    </>
  );
}

const CONTROLS = {
  choice: Choice,
  boolean: Switch,
  color: Colour,
  image: Picture,
  number: Typed,
  font: Typed,
  text: Typed,
  list: Typed,
  css: Typed,
};
