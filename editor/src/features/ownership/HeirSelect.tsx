import { useId } from "react";
import type { Member } from "../../api/access/people";
import { useBilingual } from "../../i18n/language";
import { ownershipWords } from "./strings/ownership";

/** Adds the field `heir` to its form, as a choice among those who can sign in. */
export function HeirSelect({ everyone }: { everyone: Member[] }) {
  const words = useBilingual(ownershipWords);
  const heirId = useId();
  return (
    <div className="field">
      <label htmlFor={heirId}>{words.newOwner}</label>
      <select id={heirId} name="heir" required defaultValue="">
        <option value="" disabled>
          {words.choose}
        </option>
        {everyone
          .filter(({ disabled }) => !disabled)
          .map(({ email, name }) => (
            <option key={email} value={email}>
              {name} ({email})
            </option>
          ))}
      </select>
    </div>
  );
}
