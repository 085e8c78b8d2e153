import { useState } from "react";
import { type Site, type SiteCandidate, sites } from "../../../api/publishing";
import { language } from "../../../i18n/language";
import { Problem } from "../../../i18n/problem";
import { differs, draftOf, rebased, withPages } from "./draft";

export interface Stored {
  site: Site;
  documents: SiteCandidate[];
}

const OUT_OF_DATE = ["site_changed", "site_page_elsewhere"];

/** Loads a project's site and documents. A new site starts in the language of the interface. */
export async function loadStored(projectId: string): Promise<Stored> {
  const [site, { documents }] = await Promise.all([
    sites.get(projectId),
    sites.candidates(projectId),
  ]);
  return { site: site.revision ? site : { ...site, language: language.get() }, documents };
}

/** Keeps the site as it is stored beside the owner's draft of it, and saves one as the other. */
export function useSiteDraft(projectId: string, first: Stored) {
  const [{ site, documents }, setStored] = useState(first);
  const [draft, setDraft] = useState(() => draftOf(first.site));
  const [wasMerged, setWasMerged] = useState(false);

  /** Takes in what has changed on the server, and keeps the draft's own changes. */
  async function catchUp() {
    const latest = await loadStored(projectId);
    const ids = new Set(latest.documents.map(({ id }) => id));
    setStored(latest);
    setDraft((mine) => {
      const merged = rebased(draftOf(site), mine, draftOf(latest.site));
      const pages = merged.pages.filter((id) => ids.has(id));
      return withPages(merged, pages);
    });
  }

  async function save(published: boolean) {
    setWasMerged(false);
    try {
      const saved = await sites.save(projectId, { ...draft, published, revision: site.revision });
      setStored({ site: saved, documents });
      // What was changed while the request was on its way stays in the draft.
      setDraft((mine) => rebased(draft, mine, draftOf(saved)));
    } catch (error) {
      if (error instanceof Problem && OUT_OF_DATE.includes(error.cause?.key ?? "")) {
        await catchUp();
        setWasMerged(true);
      }
      throw error;
    }
  }

  async function unpublish() {
    setWasMerged(false);
    await sites.unpublish(projectId);
    await catchUp();
  }

  const isChanged = differs(draft, draftOf(site));
  return { site, documents, draft, setDraft, isChanged, wasMerged, save, unpublish };
}
