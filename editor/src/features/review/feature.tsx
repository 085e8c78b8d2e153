/** Edits in the page: those that wait for a decision, and the light on those just made. */

import { hasAccount } from "../../core/account/account";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { useStore } from "../../state/store";
import { lazyPart } from "../../ui/upgrade";
import { REVIEW_COMMANDS } from "./commands";
import { editLights } from "./editLights";
import { editsOf } from "./edits";
import { inlineProposals } from "./inlineProposals";
import { reviewOf } from "./review";

const ReviewBar = lazyPart(() => import("./ReviewBar"));

function BarWhileProposed({ context }: ContextProps) {
  const items = useStore(reviewOf(context).items);
  return items.length > 0 && <ReviewBar context={context} />;
}

export const feature: EditorFeature = {
  commands: REVIEW_COMMANDS,
  plugins: ({ info, provider }) => ({
    decorations: [editLights(provider), inlineProposals(info.id)],
  }),
  slots: { aroundPage: BarWhileProposed },
  start(context) {
    if (!hasAccount()) return;
    const stopListening = editsOf(context).listen();
    const closeReview = reviewOf(context).open();
    return () => {
      stopListening();
      closeReview();
    };
  },
};
