export default {
  bell: { title: "Notifications", unread: (count: number) => `Notifications, ${count} unread` },
};
