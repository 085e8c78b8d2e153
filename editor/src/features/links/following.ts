import type { EditorView } from "@tiptap/pm/view";
import { useEffect } from "react";
import { documentLinks } from "../../api/documentLinks";
import type { EditorContext, OpenDocument } from "../../core/context";
import { scrollerOf } from "../../core/editing/geometry";
import { goToHeading, slugOf } from "../../core/headings/slugs";
import { linkTarget } from "../../core/schema/linkTarget";
import { useStore } from "../../state/store";
import { notify, notifyError } from "../../ui/notices";
import { address, navigate } from "../../ui/router";
import { documentIn } from "./addresses";
import { words } from "./words";

const PATIENCE_MS = 2000;
/** The path of a file, which may have become a document or be kept by the project. */
const FILE = /^(?![a-z][a-z\d+.-]*:|\/\/|\/api\/)[^?#]+\.[a-z\d]+([?#]|$)/i;

function showHeading(view: EditorView, hash: string): boolean {
  // Unlike decodeURIComponent, this accepts a stray "%".
  const name =
    new URLSearchParams(`name=${hash.slice(1).replaceAll("+", "").replaceAll("&", "")}`).get(
      "name",
    ) ?? "";
  return goToHeading(view, slugOf(name.replace(/^user-content-/i, "")));
}

/** Asks the server where an address of this document leads today, once it has all that was typed. */
async function destination({ info, provider }: OpenDocument, href: string): Promise<string | null> {
  await Promise.race([provider.whenSaved(), new Promise((late) => setTimeout(late, PATIENCE_MS))]);
  return (await documentLinks.destination(info.id, href)).path;
}

/** Shows the heading that had this name before it was renamed, or says that there is none. */
async function showRenamedHeading(
  opened: OpenDocument,
  view: EditorView,
  hash: string,
): Promise<boolean> {
  const path = await destination(opened, hash);
  if (view.isDestroyed) return false;
  if (path && showHeading(view, new URL(path, location.href).hash)) return true;
  notify({ tone: "warning", title: words().link.noHeading, lines: [words().link.headingGone] });
  return false;
}

const tellFailure = (error: unknown) => notifyError(words().link.notFollowed, error);

async function follow(opened: OpenDocument, view: EditorView, href: string): Promise<void> {
  const path = FILE.test(href) ? await destination(opened, href) : href;
  if (path === null) {
    notify({ tone: "warning", title: words().link.noDocument, lines: [href] });
    return;
  }
  const url = new URL(path, location.href);
  // After a wait for the server, a browser may refuse to open a tab.
  if (!documentIn(url) && path === href) {
    open(url, "_blank", "noopener,noreferrer");
    return;
  }
  const { scrollTop } = scrollerOf(view);
  if (url.pathname === location.pathname && url.hash) {
    const isShown =
      showHeading(view, url.hash) || (await showRenamedHeading(opened, view, url.hash));
    if (!isShown) return;
  }
  if (url.href === location.href) return;
  history.replaceState({ ...history.state, scrollTop }, "");
  await navigate(url.pathname + url.search + url.hash);
}

/**
 * Follows a link. A heading or a document opens here, and Back returns. Anything else opens in a
 * new tab.
 */
export function followLink(opened: OpenDocument, view: EditorView, href: string): void {
  if (linkTarget(href).href) follow(opened, view, href).catch(tellFailure);
}

/** Shows the heading that the address names or, after Back, the place that a link was left from. */
export function useAddressedHeading(context: EditorContext): void {
  const { view } = context.editor;
  const { hash } = new URL(useStore(address), location.origin);
  useEffect(() => {
    const left = history.state?.scrollTop;
    if (left !== undefined) scrollerOf(view).scrollTop = left;
    else if (hash && !showHeading(view, hash))
      showRenamedHeading(context, view, hash).catch(tellFailure);
  }, [context, view, hash]);
}
