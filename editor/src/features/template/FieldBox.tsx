import type { ComponentProps, KeyboardEvent } from "react";
import type { TemplateField } from "../../api/templates";
import { squeezed } from "../../sync/template/changes";
import type { DocumentTemplate } from "../../sync/template/documentTemplate";
import { useShownText } from "../../ui/text/showText";
import { useTyped } from "./useTyped";

const MAX_CHARACTERS = 5000;

type Props = ComponentProps<"textarea"> & { field: TemplateField; template: DocumentTemplate };

/** Shows the box in which a template's field is typed, on the page or in the settings. */
export function FieldBox({ field: { key, label, lines, value }, template, ...props }: Props) {
  const [text, setTyped] = useTyped(value, squeezed, true);
  const box = useShownText<HTMLTextAreaElement>(text);

  function type(typed: string) {
    const value = lines ? typed : typed.replaceAll("\n", " ");
    setTyped(value);
    const name = template.shown.get()?.template ?? "";
    template.changes.type({ kind: "field", key, label, value: squeezed(value), template: name });
  }

  function leave() {
    setTyped(null);
    template.changes.flush();
  }

  return (
    <textarea
      ref={box}
      data-field={key}
      aria-label={label}
      rows={text.split("\n").length}
      maxLength={MAX_CHARACTERS}
      onChange={(event) => type(event.target.value)}
      onKeyDown={lines ? undefined : nextOnEnter}
      onBlur={leave}
      {...props}
    />
  );
}

/** Enter leads to the next field, or to the text after the last. */
function nextOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
  event.preventDefault();
  const area = event.currentTarget.closest(".sheet, details");
  const boxes = [...(area?.querySelectorAll<HTMLElement>("[data-field], .ProseMirror") ?? [])];
  boxes[boxes.indexOf(event.currentTarget) + 1]?.focus();
}
