import { useEffect, useRef } from "react";
import { api } from "../../api/api";
import { conversations, type ListedConversation } from "../../api/conversations";
import { type FailedImport, imports } from "../../api/imports";
import { documentsAmong } from "../../api/library";
import { LIBRARY } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { type Template, templateApi } from "../../api/templates";
import type { DocumentInfo } from "../../api/types";
import { session } from "../../core/account/account";
import { language } from "../../i18n/language";
import { queries } from "../../state/queries";
import { copyKey } from "../../sync/offline/copyStore";
import { orKept } from "../../sync/offline/orKept";
import { address, navigate } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";

const OFFLINE_RETRY_MS = 4000;
/** The keys of the list's pages start with it, so that they load again with it. */
const KEY = [LIBRARY, "documents"];

export interface Library {
  /** The documents that this browser holds a copy of. */
  held: DocumentInfo[];
  hasDocuments: boolean;
  projects: ListedProject[];
  templates: Template[];
  conversations: ListedConversation[];
  failures: FailedImport[];
  /** The server is away: only `held` is known. */
  isOffline: boolean;
}

/** Removes this browser's copies of the documents that are no longer this person's to read. */
async function pruneCopies(held: DocumentInfo[]): Promise<void> {
  const { copyStore, leftovers } = session();
  const listed = new Set((await documentsAmong(held.map(({ id }) => id))).map(copyKey));
  const gone = new Set(held.map(copyKey).filter((key) => !listed.has(key)));
  await copyStore.prune((info) => gone.has(copyKey(info)));
  await leftovers.sweep();
}

/**
 * Loads the library, or this browser's copies if the server is away. Only the first time does a
 * slow server count as away, or its list would never show.
 */
async function load(isFirst: boolean): Promise<Library> {
  const copies = (await session().copyStore.openable()).map(({ info }) => info);
  const held = [...new Map(copies.map((info) => [info.id, info])).values()];
  const asked = Promise.all([
    api.documents({ limit: 1 }),
    projects.list(),
    templateApi.templates(),
    conversations.list(),
    imports.failures(),
  ]).then(([{ documents }, { projects }, { templates }, { conversations }, { failures }]) => {
    pruneCopies(copies).catch((error: unknown) => console.warn("Some copies stay.", error));
    const hasDocuments = documents.length > 0;
    return { held, hasDocuments, projects, templates, conversations, failures, isOffline: false };
  });
  return orKept(
    asked,
    Promise.resolve({
      held,
      hasDocuments: held.length > 0,
      projects: [],
      templates: [],
      conversations: [],
      failures: [],
      isOffline: true,
    }),
    isFirst,
  );
}

/** Loads the library again, but not the list's pages, one of which has just failed. */
export const recheckServer = () => void queries.refetchQueries({ queryKey: KEY, exact: true });

/** Loads what stands around the list's pages. Someone new is led to their first document. */
export function useLibrary() {
  const loads = useRef(0);
  const [loaded, reload] = useLoaded(KEY, () => load(loads.current++ === 0), {
    refetchInterval: ({ state }) => Boolean(state.data?.isOffline) && OFFLINE_RETRY_MS,
  });
  const library = loaded.state === "ready" ? loaded.value : null;

  useEffect(() => {
    if (!library?.isOffline) return;
    addEventListener("online", reload);
    return () => removeEventListener("online", reload);
  }, [library, reload]);

  // What has just been sent may have changed a title or the order.
  useEffect(() => {
    const { unsaved } = session().leftovers;
    let count = unsaved.get().length;
    return unsaved.subscribe(() => {
      if (unsaved.get().length < count) reload();
      count = unsaved.get().length;
    });
  }, [reload]);

  const isEmpty = library?.isOffline === false && !library.hasDocuments;
  useEffect(() => {
    if (!isEmpty) return;
    api.welcome(language.get()).then(
      ({ id }) => id && (address.get() === "/" ? navigate(`/d/${id}`) : reload()),
      (error: unknown) => console.warn("There is no welcome document.", error),
    );
  }, [isEmpty, reload]);

  return [loaded, reload] as const;
}
