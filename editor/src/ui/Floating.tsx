import {
  autoUpdate,
  flip,
  limitShift,
  offset,
  type Placement,
  shift,
  size,
  useFloating,
} from "@floating-ui/react-dom";
import type { EditorView } from "@tiptap/pm/view";
import { type ReactNode, useLayoutEffect } from "react";

interface Props {
  view: EditorView;
  /** The place in the page that it stands beside. */
  anchor: () => DOMRect;
  placement: Placement;
  /** It slides over a tall anchor to stay in sight, and never changes sides. */
  slides?: boolean;
  children: ReactNode;
}

const padding = 6;

const STEPPING_ASIDE = [
  offset(padding),
  flip({ padding }),
  shift({ padding }),
  size({
    padding,
    apply: ({ availableHeight, elements }) =>
      elements.floating.style.setProperty("--room", `${availableHeight}px`),
  }),
];
const SLIDING = [offset(2), shift({ padding: 2, crossAxis: true, limiter: limitShift() })];

/**
 * Floats its children beside a place in the text, inside the page's scroller. It never takes the
 * focus.
 */
export function Floating({ view, anchor, placement, slides, children }: Props) {
  const { refs, floatingStyles } = useFloating({
    placement,
    middleware: slides ? SLIDING : STEPPING_ASIDE,
    whileElementsMounted: follow,
  });
  useLayoutEffect(() => {
    let last = new DOMRect();
    const getBoundingClientRect = () => {
      if (!view.isDestroyed) last = anchor();
      return last;
    };
    refs.setReference({ getBoundingClientRect, contextElement: view.dom });
  }, [refs, view, anchor]);
  return (
    <div className="popup floating" ref={refs.setFloating} style={floatingStyles}>
      {children}
    </div>
  );
}

const follow: typeof autoUpdate = (anchor, floating, update) =>
  autoUpdate(anchor, floating, update, { layoutShift: false });
