/** The tools that come and go, by where they stand. */

import { Suspense } from "react";
import type { Desk } from "../../core/commands/command";
import { useCommandKeys } from "../../core/commands/useCommandKeys";
import { Bubble } from "../../features/bubble/Bubble";
import { useAddressedPassage } from "../../features/find/addressedPassage";
import { FindBar } from "../../features/find/FindBar";
import { BlockHandle } from "../../features/handles/BlockHandle";
import { useAddressedHeading } from "../../features/links/following";
import { LinkPopover } from "../../features/links/LinkPopover";
import { WordCount } from "../../features/outline/WordCount";
import { Palette } from "../../features/palette/Palette";
import { SlashMenu } from "../../features/slash/SlashMenu";
import { useStore } from "../../state/store";
import { useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";

// What takes the next keys is not loaded on demand: they would land in the text meanwhile.
const ReviewBar = lazyPart(() => import("../../features/review/ReviewBar"));
const OutlinePanel = lazyPart(() => import("../../features/outline/OutlinePanel"));
const OriginDialog = lazyPart(() => import("../../features/importing/OriginDialog"));
const ShortcutSheet = lazyPart(() => import("../../features/palette/ShortcutSheet"));

/** They scroll with the text. */
export function InPage({ desk }: { desk: Desk }) {
  const { writable, suggesting } = useStore(desk.provider.standing);
  return (
    (writable || suggesting) && (
      <>
        <BlockHandle desk={desk} />
        <Bubble desk={desk} />
        <SlashMenu desk={desk} />
      </>
    )
  );
}

export function AroundPage({ desk }: { desk: Desk }) {
  const finding = useStore(desk.finding);
  const isReviewed = useStore(desk.conversation.review.items).length > 0;
  const outlineOpen = useStore(desk.outlineOpen);
  return (
    <>
      <Suspense>{isReviewed && <ReviewBar desk={desk} />}</Suspense>
      {finding && <FindBar desk={desk} request={finding} />}
      <Suspense>
        {outlineOpen ? <OutlinePanel desk={desk} /> : <WordCount editor={desk.editor} />}
      </Suspense>
    </>
  );
}

export function OverPage({ desk }: { desk: Desk }) {
  const overlay = useStore(desk.overlay);
  const origin = useStore(desk.origin);
  const showsOrigin = useQuery("dialog") === "origin";
  useCommandKeys(desk);
  useAddressedPassage(desk);
  useAddressedHeading(desk.editor.view);
  return (
    <Suspense>
      {overlay === "palette" && <Palette desk={desk} />}
      {showsOrigin && origin && <OriginDialog info={desk.info} origin={origin} />}
      {overlay === "link" && <LinkPopover desk={desk} />}
      {overlay === "shortcuts" && <ShortcutSheet onClose={() => desk.overlay.set(null)} />}
    </Suspense>
  );
}
