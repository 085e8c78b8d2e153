/** Gives the id of the document of this server that a URL opens, if it opens one. */
export const documentIn = (url: URL): string | undefined =>
  url.origin === location.origin ? /^\/d\/([\w-]+)$/.exec(url.pathname)?.[1] : undefined;

/** Gives a document's whole URL as `/d/ID`, which outlasts a change of the server's address. */
export function shortened(href: string): string {
  const isOwn = URL.canParse(href) && documentIn(new URL(href));
  return isOwn && href.startsWith(location.origin) ? href.slice(location.origin.length) : href;
}
