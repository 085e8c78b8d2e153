import type { Editor } from "@tiptap/core";
import { type FocusEvent, type RefObject, useMemo, useState } from "react";
import { api } from "../../api/api";
import type { AppliedTemplate, TemplateField } from "../../api/templates";
import { useEditorState } from "../../core/editing/useEditorState";
import { opensWithTitle } from "../../core/headings/sections";
import { useStore } from "../../state/store";
import type { DocumentTemplate } from "../../sync/template/documentTemplate";
import { FieldBox } from "./FieldBox";
import { Cover, HeaderSheet, Letterhead, TitleBlock } from "./openings";
import { templateVariables } from "./variables";
import { useWords } from "./words";

interface Props {
  template: DocumentTemplate;
  /** The look of an earlier version, which is only read. */
  past?: AppliedTemplate;
  editor: Editor | null;
  /** Where the editor is made. */
  place: RefObject<HTMLDivElement | null>;
}

/** Shows the page: the text in its template's look, between the fields that print around it. */
export function Sheet({ template, past, editor, place }: Props) {
  const live = useStore(template.shown);
  const shown = past ?? live;
  const writable = useStore(template.provider.standing).writable && !past;
  const style = useMemo(() => (shown ? templateVariables(shown) : {}), [shown]);
  const titled = useEditorState(editor, () => editor && opensWithTitle(editor.state));
  // A field does not leave the page while it is being typed in.
  const [focused, setFocused] = useState<string | null>(null);
  const fields = shown ? fieldsOnPage(shown, writable, Boolean(titled), focused) : [];
  const at = (...places: TemplateField["place"][]) =>
    fields.filter((field) => places.includes(field.place));

  const isUnderTitle = Boolean(titled) && focused !== "title";

  const box = (field: TemplateField) =>
    writable ? (
      <FieldBox key={field.key} field={field} template={template} placeholder={field.label} />
    ) : (
      <p key={field.key} data-field={field.key}>
        {field.value}
      </p>
    );

  function follow({ target, type }: FocusEvent<HTMLElement>) {
    setFocused(type === "focus" ? (target.dataset.field ?? null) : null);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notes which field has the focus
    <div
      className="sheet"
      style={style}
      lang={shown?.language}
      data-dressed={shown ? true : undefined}
      data-plain={shown?.plain || undefined}
      data-boxed-quotes={shown?.parameters["quotes.boxed"] || undefined}
      data-cover={shown?.parameters["cover.show"] || undefined}
      data-under-title={isUnderTitle || undefined}
      onFocus={follow}
      onBlur={follow}
    >
      {shown && <Logo look={shown} documentId={template.documentId} />}
      {shown && at("title", "cover", "sheet", "letter").length > 0 && (
        <div className="opening" key={shown.template} ref={tellHeight}>
          <TitleBlock fields={at("title")} box={box} />
          <Cover fields={at("cover")} box={box} isUnderTitle={isUnderTitle} />
          <HeaderSheet fields={at("sheet")} box={box} />
          <Letterhead fields={at("letter")} box={box} look={shown} />
        </div>
      )}
      <div className="text" ref={place} />
      {at("signature").length > 0 && (
        <div className="signature">
          <div>{at("signature").map(box)}</div>
        </div>
      )}
    </div>
  );
}

function fieldsOnPage(
  look: AppliedTemplate,
  writable: boolean,
  titled: boolean,
  focused: string | null,
) {
  // A plain document stays plain: only a template with a form of its own asks to be filled in.
  const asks = writable && look.fields.some(({ place }) => place !== "title" && place !== "margin");
  return look.fields.filter(
    ({ key, value }) => key === focused || ((value || asks) && !(key === "title" && titled)),
  );
}

/** A heading that titles the text leaves this much room for the fields under it. */
function tellHeight(opening: HTMLDivElement) {
  const { style } = opening.parentElement as HTMLElement;
  const tell = () => style.setProperty("--opening-height", `${opening.offsetHeight}px`);
  const observer = new ResizeObserver(tell);
  observer.observe(opening);
  tell();
  return () => {
    observer.disconnect();
    style.removeProperty("--opening-height");
  };
}

function Logo({ look: { parameters }, documentId }: { look: AppliedTemplate; documentId: string }) {
  const { logo } = useWords().template;
  const src = String(parameters["logo.image"]);
  return (
    src && (
      <div className="logo" data-align={parameters["logo.align"]}>
        <img src={api.imageUrl(documentId, src)} alt={logo} />
      </div>
    )
  );
}
