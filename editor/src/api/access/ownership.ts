/** What a person alone owns, and handing it over when they leave. */

import { call } from "../call";

export type { Departure, OwnedItem } from "../schema";

export const ownership = {
  mine: () => call("GET /account/owned"),
  departure: (email: string) => call("GET /people/{email}/departure", { path: { email } }),
  handOverAll: (leaver: string, heir: string, withPrivate: boolean) =>
    call("POST /people/{email}/transfer", {
      path: { email: leaver },
      body: { email: heir, private: withPrivate },
    }),
};
