import { call } from "./call";

export type { NotificationView as Notification } from "./schema";

export const notifications = {
  list: () => call("GET /notifications"),
  markRead: (ids: string[]) => call("POST /notifications/read", { body: { ids } }),
};
