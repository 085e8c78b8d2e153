import { Bell as BellIcon } from "lucide-react";
import { Suspense } from "react";
import { Menu } from "../../ui/Menu";
import { lazyPart } from "../../ui/upgrade";
import { useInbox } from "./inbox";
import { useWords } from "./words";

const NotificationList = lazyPart(() => import("./NotificationList"));

export function Bell() {
  const words = useWords().bell;
  const unread = useInbox().data?.filter(({ read }) => !read).length ?? 0;
  const label = unread > 0 ? words.unread(unread) : words.title;
  const trigger = (
    <button type="button" className="icon-button bell" aria-label={label} title={label}>
      <BellIcon />
      {unread > 0 && <span>{unread > 9 ? "9+" : unread}</span>}
    </button>
  );
  return (
    <Menu align="end" trigger={trigger}>
      <Suspense>
        <NotificationList />
      </Suspense>
    </Menu>
  );
}
