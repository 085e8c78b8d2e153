import { address } from "../../ui/router";

/**
 * Says whether a version covers the page: `?panel=versions&version=ID`, with `..OTHER` for a
 * comparison.
 */
export function isVersionShown(): boolean {
  const query = new URL(address.get(), location.origin).searchParams;
  return query.get("panel") === "versions" && query.has("version");
}
