/** The embedded models: the choice of one, and the files of those that are no longer used. */

import { useState } from "react";
import { administration, type EmbeddedModel, type EmbeddedOffer } from "../../api/administration";
import { formatBytes } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Part } from "./parts";
import { embeddedWords } from "./strings/embedded";

interface ChoiceProps {
  offer: EmbeddedOffer;
  /** Empty stands for the default. */
  chosen: string;
  onChange: (id: string) => void;
}

export function EmbeddedChoice({ offer, chosen, onChange }: ChoiceProps) {
  const words = useBilingual(embeddedWords);
  return (
    <fieldset>
      <legend>{words.legend(formatBytes(offer.memory))}</legend>
      {offer.models.map((model) => (
        <label key={model.id} className="admin-choice">
          <input
            type="radio"
            name="embedded"
            checked={model.id === (chosen || offer.default)}
            disabled={!(model.fits || model.downloaded || model.in_use)}
            onChange={() => onChange(model.id)}
          />
          <span>
            {model.name}
            <small>
              {words.uses[model.id]} {model.was_run ? words.wasRun : words.neverRun}
            </small>
            <small>
              {model.downloaded ? words.downloaded : words.toDownload(formatBytes(model.size))}{" "}
              {(model.fits ? words.needs : words.needsTooMuch)(formatBytes(model.memory))}
            </small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function UnusedFiles({ offer, onRemoved }: { offer: EmbeddedOffer; onRemoved: () => void }) {
  const words = useBilingual(embeddedWords);
  const [removing, setRemoving] = useState<EmbeddedModel | null>(null);
  const unused = offer.models.filter((model) => model.on_disk > 0 && !model.in_use);
  if (unused.length === 0) return null;
  return (
    <Part title={words.unused}>
      {unused.map((model) => (
        <div key={model.id} className="admin-file">
          <span>
            {model.name}
            <small>
              {(model.downloaded ? words.whole : words.unfinished)(formatBytes(model.on_disk))}
            </small>
          </span>
          <button
            type="button"
            className="button"
            aria-label={words.removeNamed(model.name)}
            onClick={() => setRemoving(model)}
          >
            {words.remove}
          </button>
        </div>
      ))}
      {removing && (
        <ConfirmDialog
          title={words.removeQuestion(removing.name)}
          intro={words.removeIntro}
          label={words.remove}
          confirm={() => administration.removeEmbedded(removing.id).then(onRemoved)}
          onClose={() => setRemoving(null)}
        />
      )}
    </Part>
  );
}
