import { useEffect, useRef } from "react";
import { api } from "../../api/api";
import { conversations, type ListedConversation } from "../../api/conversations";
import { type FailedImport, imports } from "../../api/imports";
import { LIBRARY } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { type Template, templateApi } from "../../api/templates";
import type { DocumentInfo } from "../../api/types";
import { session } from "../../core/account/account";
import { language } from "../../i18n/language";
import { copyKey } from "../../sync/offline/copyStore";
import { orKept } from "../../sync/offline/orKept";
import { address, navigate } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";

const OFFLINE_RETRY_MS = 4000;

export interface Library {
  documents: DocumentInfo[];
  projects: ListedProject[];
  templates: Template[];
  conversations: ListedConversation[];
  failures: FailedImport[];
  /** These are the documents that this browser holds, and nothing else is known. */
  isOffline: boolean;
}

/**
 * Loads the library, or this browser's copies if the server is away. Only the first time does a
 * slow server count as away, or its list would never show.
 */
async function load(isFirst: boolean): Promise<Library> {
  const { copyStore, leftovers } = session();
  const held = (await copyStore.openable()).map(({ info }) => info);
  const asked = Promise.all([
    api.documents(),
    projects.list(),
    templateApi.templates(),
    conversations.list(),
    imports.failures(),
  ]).then(([{ documents }, { projects }, { templates }, { conversations }, { failures }]) => {
    const listed = new Set(documents.map(copyKey));
    const gone = new Set(held.map(copyKey).filter((key) => !listed.has(key)));
    void copyStore.prune((info) => gone.has(copyKey(info))).then(leftovers.sweep);
    return { documents, projects, templates, conversations, failures, isOffline: false };
  });
  const documents = [...new Map(held.map((info) => [info.id, info])).values()];
  return orKept(
    asked,
    Promise.resolve({
      documents,
      projects: [],
      templates: [],
      conversations: [],
      failures: [],
      isOffline: true,
    }),
    isFirst,
  );
}

/** Loads what the list shows. Someone new is led to their first document. */
export function useLibrary() {
  const loads = useRef(0);
  const [loaded, reload] = useLoaded([LIBRARY, "documents"], () => load(loads.current++ === 0), {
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

  const isEmpty = library?.isOffline === false && library.documents.length === 0;
  useEffect(() => {
    if (!isEmpty) return;
    api.welcome(language.get()).then(
      ({ id }) => id && (address.get() === "/" ? navigate(`/d/${id}`) : reload()),
      (error: unknown) => console.warn("There is no welcome document.", error),
    );
  }, [isEmpty, reload]);

  return [loaded, reload] as const;
}
