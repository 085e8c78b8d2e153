import { request, requestJson } from "./request";

export interface Notification {
  id: string;
  kind: "comment" | "reply" | "mention" | "resolved" | "suggestion" | "share" | "recovered";
  by: string;
  title: string;
  text: string | null;
  document_id: string | null;
  project_id: string | null;
  thread_id: string | null;
  read: boolean;
  created_at: string;
}

export const notifications = {
  list: () => requestJson<{ notifications: Notification[] }>("GET", "/notifications"),
  markRead: (ids: string[]) => request("POST", "/notifications/read", { ids }),
};
