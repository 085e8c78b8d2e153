import { loadCauses } from "../i18n/causes";
import { language } from "../i18n/language";
import { type Failure, Problem, type Warning } from "../i18n/problem";
import { Store } from "../state/store";

/** The server is away, or cannot serve for now. */
export const isOutOfReach = (error: unknown) =>
  error instanceof Problem && (error.code === "offline" || error.status >= 500);

/**
 * Goes up each time that the server says, to a request or on a socket, that there is no session.
 */
export const sessionRefusals = new Store(0);
export const noteSessionRefused = () => sessionRefusals.set(sessionRefusals.get() + 1);

/** Sends `body` as JSON. Throws a Problem unless it succeeds. */
export async function request(
  method: string,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Response> {
  const init: RequestInit = { method, signal };
  if (body) {
    init.body = JSON.stringify(body);
    init.headers = { "Content-Type": "application/json" };
  }
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new Problem("offline");
  });
  return succeeded(response);
}

/** The response, or else the Problem that it describes. */
async function succeeded(response: Response): Promise<Response> {
  if (response.ok) return response;
  // A proxy answers with pages of its own. Its 401 or 404 says nothing of a session or a document.
  if (!response.headers.get("Content-Type")?.includes("problem+json")) {
    const isTooLarge = response.status === 413;
    throw isTooLarge ? new Problem("too_large", "", 413) : new Problem("unavailable", "", 502);
  }
  const failure = (await response.json()) as Failure & { account?: string };
  if (failure.code === "not_signed_in") noteSessionRefused();
  // The sign-in page starts with this refusal, for which the code's own sentence is enough.
  if (failure.cause?.key !== "not_signed_in") await loadCauses(language.get());
  throw Problem.of(failure, response.status, failure.account);
}

/** A notice or a failure, or else a key such as `fault_cause` that is not null. */
const HOLDS_CAUSE = /"cause":|_cause":\{/;

/** Parses what the server sent. It resolves once the causes in it can be put into words. */
export async function parseReply<T>(json: string): Promise<T> {
  if (HOLDS_CAUSE.test(json)) await loadCauses(language.get());
  return JSON.parse(json) as T;
}

/** Gives undefined for a reply with no content. */
export async function readJson<T>(response: Response): Promise<T> {
  return response.status === 204 ? (undefined as T) : parseReply(await response.text());
}

/** What the server takes in one request. */
export const MOST_BYTES = 50_000_000;

/** The refusal that the server would give, for what is not worth sending. */
export async function tooLarge(): Promise<Problem> {
  const megabytes = MOST_BYTES / 1e6;
  await loadCauses(language.get());
  return Problem.of({
    code: "too_large",
    detail: `This is over the limit of ${megabytes} MB.`,
    cause: { key: "request_too_large", parameters: { megabytes } },
  });
}

/** A file, and its path from the folder that was chosen. */
export interface PickedFile {
  file: File;
  path: string;
}

/** Posts files, and tells how much of them has gone, which `fetch` cannot. */
export async function upload<T>(
  path: string,
  files: PickedFile[],
  onProgress: (part: number) => void,
): Promise<T> {
  const response = await new Promise<Response>((resolve, reject) => {
    const sending = new XMLHttpRequest();
    const form = new FormData();
    for (const each of files) form.append("file", each.file, each.path);
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    sending.onerror = () => reject(new Problem("offline"));
    sending.onload = () => {
      const headers = { "Content-Type": sending.getResponseHeader("Content-Type") ?? "" };
      resolve(new Response(sending.responseText || null, { status: sending.status, headers }));
    };
    sending.open("POST", `/api${path}`);
    sending.send(form);
  });
  return readJson(await succeeded(response));
}

export interface Download {
  file: File;
  warnings: Warning[];
}

export async function requestFile(method: string, path: string, body?: object): Promise<Download> {
  const response = await request(method, path, body);
  const warnings = response.headers.get("Coscribe-Warnings") ?? "[]";
  const name = fileName(response.headers.get("Content-Disposition") ?? "");
  return {
    file: new File([await response.blob()], name ?? "download"),
    warnings: await parseReply(decodeURIComponent(warnings)),
  };
}

function fileName(disposition: string): string | undefined {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
}
