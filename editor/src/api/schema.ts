/** The types of the API, which `npm run api-types` generates from the server's description. */

export type * from "../../generated/api";
