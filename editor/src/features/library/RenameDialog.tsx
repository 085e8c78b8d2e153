import { useRef } from "react";
import { library } from "../../api/library";
import { libraryChanged } from "../../api/libraryChanges";
import type { DocumentInfo } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { FormDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { libraryWords } from "./libraryWords";

const LONGEST = 300;

interface Props {
  document: Pick<DocumentInfo, "id" | "title" | "given_title">;
  onRenamed?: (givenTitle: string | null) => void;
  onClose: () => void;
}

/** Asks for a document's name. An empty one gives back the title of its text. */
export default function RenameDialog({ document, onRenamed, onClose }: Props) {
  const words = useBilingual(libraryWords);
  // A colleague may rename it meanwhile, and that must not count as a change made here.
  const { id, title, given_title } = useRef(document).current;

  async function rename({ name = "" }) {
    if (name.trim() === title) return;
    const renamed = await library.rename(id, name.trim() || null);
    onRenamed?.(renamed.given_title);
    libraryChanged();
  }

  return (
    <FormDialog title={words.rename} submit={rename} onClose={onClose}>
      <Field
        label={words.name}
        hint={given_title ? words.titleIsGiven : words.titleFollowsText}
        name="name"
        defaultValue={title}
        required={false}
        maxLength={LONGEST}
        autoComplete="off"
      />
    </FormDialog>
  );
}
