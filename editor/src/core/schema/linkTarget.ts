const FOLLOWABLE = new Set(["http:", "https:", "mailto:", "tel:"]);

/**
 * Gives the attributes of a link that is safe to follow. One that could run code gets no address.
 */
export function linkTarget(href: string): { href?: string; target?: string; rel?: string } {
  if (!URL.canParse(href, location.href)) return {};
  if (!FOLLOWABLE.has(new URL(href, location.href).protocol)) return {};
  return { href, target: "_blank", rel: "noopener noreferrer" };
}
