import { type ComponentProps, type MouseEvent, useEffect } from "react";
import { Store, useStore } from "./store";

const here = () => location.pathname + location.search + location.hash;

/** The address whose page is on screen. */
export const address = new Store(here());

type LeaveGuard = () => Promise<boolean>;
const guards = new Set<LeaveGuard>();

/** Has `mayLeave` asked before the page is left. Returns the function that stops this. */
export function guardLeaving(mayLeave: LeaveGuard): () => void {
  guards.add(mayLeave);
  return () => guards.delete(mayLeave);
}

export async function mayLeave(): Promise<boolean> {
  for (const guard of guards) if (!(await guard())) return false;
  return true;
}

const parsed = (path: string) => new URL(path, location.origin);

/** A panel opens and closes in the query, and its page stays. */
const mayGo = async (to: string) =>
  parsed(to).pathname === parsed(address.get()).pathname || mayLeave();

export const useQuery = (name: string) => parsed(useStore(address)).searchParams.get(name);

export async function navigate(to: string): Promise<void> {
  if (!(await mayGo(to))) return;
  history.pushState(null, "", to);
  address.set(here());
}

export function redirect(to: string): void {
  history.replaceState(null, "", to);
  address.set(here());
}

addEventListener("popstate", async () => {
  if (await mayGo(here())) address.set(here());
  else history.pushState(null, "", address.get());
});

export function Redirect({ to }: { to: string }) {
  useEffect(() => redirect(to), [to]);
  return null;
}

export function Link({ href, ...props }: ComponentProps<"a"> & { href: string }) {
  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    void navigate(href);
  }
  return <a href={href} onClick={follow} {...props} />;
}

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Coscribe`;
  }, [title]);
}
