/** Each name exported here is a part of the catalogue. A feature adds its file and its line. */

export * from "./areas/account";
export * from "./areas/chat";
export * from "./areas/comments";
export * from "./areas/content";
export * from "./areas/documents";
export * from "./areas/edits";
export * from "./areas/errors";
export * from "./areas/exporting";
export * from "./areas/general";
export * from "./areas/look";
export * from "./areas/offline";
export * from "./areas/page";
export * from "./areas/recovered";
export * from "./areas/saving";
export * from "./areas/sharing";
export * from "./areas/suggesting";
export * from "./areas/toolbar";
