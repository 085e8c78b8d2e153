import { type RefObject, useEffect } from "react";

/** Less than this is the browser's own bar coming and going. */
const LEAST_KEYBOARD_HEIGHT = 120;

/** Fits the frame to what an on-screen keyboard leaves, where the browser lays it over the page. */
export function useVisibleViewport(frame: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const viewport = window.visualViewport;
    const element = frame.current;
    if (!viewport || !element) return;
    const fit = () => {
      const { height, pageTop, scale } = viewport;
      const isCovered = scale < 1.01 && innerHeight - height > LEAST_KEYBOARD_HEIGHT;
      element.toggleAttribute("data-keyboard", isCovered);
      // Not through variables, which every block of the text would inherit and be styled anew for.
      element.style.height = isCovered ? `${height}px` : "";
      element.style.top = isCovered ? `${pageTop}px` : "";
    };
    const listening = new AbortController();
    for (const type of ["resize", "scroll"])
      viewport.addEventListener(type, fit, { signal: listening.signal });
    return () => listening.abort();
  }, [frame]);
}
