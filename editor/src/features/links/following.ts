import type { EditorView } from "@tiptap/pm/view";
import { useEffect } from "react";
import { scrollerOf } from "../../core/editing/geometry";
import { goToHeading, slugOf } from "../../core/headings/slugs";
import { linkTarget } from "../../core/schema/linkTarget";
import { useStore } from "../../state/store";
import { notify } from "../../ui/notices";
import { address, navigate } from "../../ui/router";
import { words } from "./words";

function goToFragment(view: EditorView, hash: string): boolean {
  // Unlike decodeURIComponent, this accepts a stray "%".
  const name =
    new URLSearchParams(`name=${hash.slice(1).replaceAll("+", "").replaceAll("&", "")}`).get(
      "name",
    ) ?? "";
  const isFound = goToHeading(view, slugOf(name.replace(/^user-content-/i, "")));
  if (!isFound)
    notify({ tone: "warning", title: words().link.noHeading, lines: [words().link.headingGone] });
  return isFound;
}

/**
 * Follows a link. A heading or a document opens here, and Back returns. Anything else opens in a
 * new tab.
 */
export function followLink(view: EditorView, href: string): void {
  if (!linkTarget(href).href) return;
  const url = new URL(href, location.href);
  if (url.origin !== location.origin || !/^\/d\/[\w-]+$/.test(url.pathname)) {
    open(url, "_blank", "noopener,noreferrer");
    return;
  }
  const { scrollTop } = scrollerOf(view);
  if (url.pathname === location.pathname && url.hash && !goToFragment(view, url.hash)) return;
  if (url.href === location.href) return;
  history.replaceState({ ...history.state, scrollTop }, "");
  void navigate(url.pathname + url.search + url.hash);
}

/** Shows the heading that the address names or, after Back, the place that a link was left from. */
export function useAddressedHeading(view: EditorView): void {
  const { hash } = new URL(useStore(address), location.origin);
  useEffect(() => {
    const left = history.state?.scrollTop;
    if (left !== undefined) scrollerOf(view).scrollTop = left;
    else if (hash) goToFragment(view, hash);
  }, [view, hash]);
}
