/** The tools that come and go, by where they stand. */

import { Suspense } from "react";
import { Bubble } from "../bubble/Bubble";
import type { Desk } from "../commands/command";
import { useCommandKeys } from "../commands/useCommandKeys";
import { useAddressedPassage } from "../find/addressedPassage";
import { FindBar } from "../find/FindBar";
import { BlockHandle } from "../handles/BlockHandle";
import { useAddressedHeading } from "../links/following";
import { LinkPopover } from "../links/LinkPopover";
import { WordCount } from "../outline/WordCount";
import { Palette } from "../palette/Palette";
import { useQuery } from "../shell/router";
import { useStore } from "../shell/store";
import { lazyPart } from "../shell/upgrade";
import { SlashMenu } from "../slash/SlashMenu";

// What takes the next keys is not loaded on demand: they would land in the text meanwhile.
const ReviewBar = lazyPart(() => import("../review/ReviewBar"));
const OutlinePanel = lazyPart(() => import("../outline/OutlinePanel"));
const OriginDialog = lazyPart(() => import("../importing/OriginDialog"));
const ShortcutSheet = lazyPart(() => import("../palette/ShortcutSheet"));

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
