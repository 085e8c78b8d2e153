import { ownership } from "../../api/access/ownership";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Field } from "../../ui/Field";
import { ErrorText } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { OwnedList } from "./OwnedList";
import { ownershipWords } from "./strings/ownership";

/**
 * Asks someone who deletes their account who gets what they alone own and have shared.
 *
 * It adds the field `heir` to its form, and shows nothing if there is nothing to give. It looks
 * again whenever `attempts` changes.
 */
export function HeirQuestion({ attempts }: { attempts: number }) {
  const words = useBilingual(ownershipWords);
  const [loaded] = useLoaded(["owned alone", attempts], ownership.mine, {
    refetchOnWindowFocus: true,
  });
  if (loaded.state === "failed") return <ErrorText>{explain(loaded.error)}</ErrorText>;
  if (loaded.state === "loading" || loaded.value.shared.length === 0) return null;
  return (
    <>
      <p>{words.yoursAlone}</p>
      <OwnedList items={loaded.value.shared} />
      <Field label={words.heirAddress} name="heir" inputMode="email" autoComplete="off" />
    </>
  );
}
