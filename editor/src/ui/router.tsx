import { type ComponentProps, type MouseEvent, useEffect } from "react";
import { Store, useStore } from "../state/store";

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

/**
 * Says whether this address may be opened. A panel opens and closes in the query, and its page
 * stays.
 */
const mayGo = async (to: string) =>
  parsed(to).pathname === parsed(address.get()).pathname || mayLeave();

export const useQuery = (name: string) => parsed(useStore(address)).searchParams.get(name);

export async function navigate(to: string): Promise<void> {
  if (!(await mayGo(to))) return;
  go(to, () => history.pushState(null, "", to));
}

export function redirect(to: string): void {
  go(to, () => history.replaceState(null, "", to));
}

/** Opens a panel or a dialog over the page, as a step that Back undoes. */
export function openView(name: string, value: string): void {
  const over = address.get();
  const to = withQuery(name, value);
  if (parsed(over).searchParams.has(name))
    go(to, () => history.replaceState(history.state, "", to));
  else go(to, () => history.pushState({ over }, "", to));
}

/** Closes a panel or a dialog. It leaves no step behind, so that Back does not open it again. */
export function closeView(name: string): void {
  if (!parsed(address.get()).searchParams.has(name)) return;
  const to = withQuery(name, null);
  go(to, () => {
    if (history.state?.over !== to) return history.replaceState(null, "", to);
    afterBack = [];
    history.back();
  });
}

/** Changes the view that is open, with no step of its own. */
export function setQuery(name: string, value: string | null): void {
  const to = withQuery(name, value);
  go(to, () => history.replaceState(history.state, "", to));
}

function withQuery(name: string, value: string | null): string {
  const url = parsed(address.get());
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  return url.pathname + url.search + url.hash;
}

/** The browser goes back in its own time, and later steps must wait for it. */
let afterBack: (() => void)[] | null = null;

function record(step: () => void): void {
  if (afterBack) afterBack.push(step);
  else step();
}

function go(to: string, step: () => void): void {
  record(step);
  address.set(to);
}

addEventListener("popstate", async () => {
  const waiting = afterBack;
  afterBack = null;
  if (waiting) waiting.forEach(record);
  else if (await mayGo(here())) address.set(here());
  else history.pushState(null, "", address.get());
});

export function Redirect({ to }: { to: string }) {
  useEffect(() => redirect(to), [to]);
  return null;
}

interface LinkProps extends ComponentProps<"a"> {
  href: string;
  /** Where a click leads, if that address holds text that must not be copied with the link. */
  to?: string;
}

export function Link({ href, to = href, ...props }: LinkProps) {
  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    void navigate(to);
  }
  return <a href={href} onClick={follow} {...props} />;
}

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Coscribe`;
  }, [title]);
}
