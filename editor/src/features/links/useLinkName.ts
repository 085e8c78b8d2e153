import { files } from "../../api/files";
import { documentsAmong } from "../../api/library";
import { useLoaded } from "../../ui/useLoaded";

const OWN_PAGE = /^\/([df])\/([\w-]+)(#.*)?$/;

async function nameOf(href: string): Promise<string> {
  const [, kind, id, part = ""] = OWN_PAGE.exec(href) ?? [];
  if (!id) return href;
  const name = kind === "f" ? (await files.get(id)).name : (await documentsAmong([id]))[0]?.title;
  return name ? name + part : href;
}

/** Gives the name of the file or the document that a link opens, or else its address. */
export function useLinkName(href: string): string {
  const [loaded] = useLoaded(["name of a link", href], async () => ({
    href,
    name: await nameOf(href),
  }));
  return loaded.state === "ready" && loaded.value.href === href ? loaded.value.name : href;
}
