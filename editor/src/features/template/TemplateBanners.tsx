import type { Editor } from "@tiptap/core";
import { useEffect } from "react";
import { propertiesBox } from "../../core/views/frontMatterView";
import { explain, explainFailure } from "../../i18n/explain";
import { useStore } from "../../state/store";
import type { DocumentTemplate } from "../../sync/template/documentTemplate";
import { Banner } from "../../ui/Banner";
import { useWords } from "./words";

/** Says why the look cannot be read, or why a field is not saved. */
export function TemplateBanners({
  template,
  editor,
}: {
  template: DocumentTemplate;
  editor: Editor;
}) {
  const words = useWords();
  const { changes, provider } = template;
  const { fault, fault_cause } = useStore(template.shown) ?? {};
  const setback = useStore(changes.setback);
  const { save, stop, textFailing } = useStore(provider.standing);
  const trouble = useStore(provider.copy.trouble);
  const whereabouts = trouble ? words.saving.notKept[trouble] : words.saving.kept;

  useEffect(() => {
    if (fault) propertiesBox(editor)?.setAttribute("open", "");
  }, [fault, editor]);

  return (
    <>
      {fault && (
        <Banner
          text={`${words.template.fault} ${explainFailure({ code: "bad_front_matter", detail: fault, cause: fault_cause })}`}
        />
      )}
      {setback !== null && save === "failing" && !stop && !textFailing && (
        <Banner text={`${words.template.retrying} ${explain(setback)} ${whereabouts}`} />
      )}
      {useStore(changes.refused).map((refusal) => {
        const { change, error } = refusal;
        const text = `${words.template.fieldRefused(change.label, change.value)} ${explain(error)}`;
        return (
          <Banner key={change.key} text={text}>
            <button type="button" className="button" onClick={() => changes.make(change)}>
              {words.retry}
            </button>
            <button type="button" className="button" onClick={() => changes.giveUp(refusal)}>
              {words.template.giveUp}
            </button>
          </Banner>
        );
      })}
    </>
  );
}
