import type en from "./en";

export default {
  bell: {
    title: "Notifications",
    unread: (count) => `Notifications, ${count} ${count === 1 ? "non lue" : "non lues"}`,
  },
} satisfies typeof en;
