/** The title of the open document. */

import { api } from "../../api/api";
import { Refreshing } from "../../api/refreshing";
import { oncePer } from "../../core/context";
import { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";

/** The title that it was given, which wins over its text's. A copy kept by release 0.1 has none. */
export const givenTitleOf = oncePer(
  ({ copy }: Provider) => new Store(copy.info.given_title ?? null),
);

/** The title that the top bar shows, as it is being typed. */
export const shownTitleOf = oncePer(({ copy }: Provider) => new Store(copy.info.title));

/** Keeps the given title current as others rename the document. Returns the function that stops. */
export function followRenamings(provider: Provider): () => void {
  const refreshing = new Refreshing(
    async () => givenTitleOf(provider).set((await api.document(provider.copy.info.id)).given_title),
    (error) => console.warn("The title was not brought up to date.", error),
  );
  return refreshing.follow(provider.news.renamings, provider.news.connections);
}
