/** Calls a route of the API, with the types that `npm run api-types` makes from its description. */

import { type Download, type PickedFile, readJson, request, requestFile, upload } from "./request";
import type { Routes } from "./schema";

type Route = keyof Routes;

/** What a route takes: its `path` and `query` parameters and its `body`, as far as it has them. */
type Parts<Name extends Route> = Omit<Routes[Name], "reply"> & { signal?: AbortSignal };
type Arguments<Name extends Route> = object extends Parts<Name> ? [Parts<Name>?] : [Parts<Name>];

type Reply<Name extends Route> = Routes[Name] extends { reply: infer Sent } ? Sent : undefined;

interface AnyParts {
  path?: object;
  query?: object;
  body?: object;
  signal?: AbortSignal;
}

/** Gives the route's method, and its address below /api. An empty value is left out. */
function resolve(route: Route, { path = {}, query = {} }: AnyParts): [string, string] {
  const [method, pattern] = route.split(" ") as [string, string];
  const values: Record<string, string> = { ...path };
  const address = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(`${values[name]}`));
  const search = new URLSearchParams();
  for (const [name, given] of Object.entries(query)) {
    for (const value of [given].flat()) if (value) search.append(name, value);
  }
  return [method, search.size > 0 ? `${address}?${search}` : address];
}

/** Resolves to the reply, once its headers have come. Throws a Problem unless it is a success. */
export function open<Name extends Route>(route: Name, ...[parts]: Arguments<Name>) {
  const given: AnyParts = parts ?? {};
  return request(...resolve(route, given), given.body, given.signal);
}

/** Resolves to the reply's JSON, if it has any. Throws a Problem unless it is a success. */
export async function call<Name extends Route>(route: Name, ...parts: Arguments<Name>) {
  return readJson<Reply<Name>>(await open(route, ...parts));
}

/** Sends a form's fields as the body. The compiler cannot see their names, so the server checks. */
export async function submit<Name extends Route>(route: Name, fields: object) {
  return readJson<Reply<Name>>(await request(...resolve(route, {}), fields));
}

export function download<Name extends Route>(route: Name, parts: Parts<Name>): Promise<Download> {
  const given: AnyParts = parts;
  return requestFile(...resolve(route, given), given.body);
}

export function sendFiles<Name extends Route>(
  route: Name,
  parts: Parts<Name>,
  files: PickedFile[],
  onProgress: (part: number) => void = () => {},
): Promise<Reply<Name>> {
  const [, address] = resolve(route, parts);
  return upload(address, files, onProgress);
}
