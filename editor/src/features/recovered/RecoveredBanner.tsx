import { Suspense } from "react";
import type { Desk } from "../../core/commands/command";
import { lazyPart } from "../../ui/upgrade";
import { useRecovered } from "./useRecovered";

const Offer = lazyPart(() => import("./Offer"));

/** Offers back what this person typed in a passage that is gone, one text at a time. */
export function RecoveredBanner({ desk }: { desk: Desk }) {
  const [first] = useRecovered(desk.provider);
  return <Suspense>{first && <Offer key={first.id} desk={desk} kept={first} />}</Suspense>;
}
