import { useBilingual } from "../../../i18n/language";
import { changeWords } from "./changeWords";

/** Says how many of a run's documents no decision can touch, if there are any. */
export function OutOfReach({ count }: { count: number }) {
  const { outOfReach } = useBilingual(changeWords);
  return count > 0 && <p className="turn-notice">{outOfReach(count)}</p>;
}
