import "./notifications.css";
import { Item } from "@radix-ui/react-dropdown-menu";
import { CheckCheck } from "lucide-react";
import { libraryChanged } from "../../api/libraryChanges";
import { type Notification, notifications } from "../../api/notifications";
import { explain } from "../../i18n/explain";
import { formatMoment } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Avatar } from "../../ui/Avatar";
import { MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu";
import { notifyError } from "../../ui/notices";
import { navigate } from "../../ui/router";
import { ErrorText } from "../../ui/useAction";
import { refreshInbox, useInbox } from "./inbox";
import { notificationWords } from "./strings/list";
import { useWords } from "./words";

function addressOf({ document_id, project_id, thread_id }: Notification): string {
  if (!document_id) return `/?project=${project_id}`;
  return `/d/${document_id}${thread_id ? `?comment=${thread_id}` : ""}`;
}

export default function NotificationList() {
  const words = useBilingual(notificationWords);
  const { bell, untitled } = useWords();
  const { data, error } = useInbox();
  const all = data ?? [];
  const unread = all.filter(({ read }) => !read).map(({ id }) => id);

  const markRead = (ids: string[]) =>
    notifications.markRead(ids).then(refreshInbox, (error) => notifyError(words.notMarked, error));

  function follow(notification: Notification) {
    if (!notification.read) void markRead([notification.id]);
    if (!notification.document_id) libraryChanged();
    void navigate(addressOf(notification));
  }

  return (
    <div className="notifications">
      <MenuLabel>{bell.title}</MenuLabel>
      {error && !data && <ErrorText>{explain(error)}</ErrorText>}
      {data?.length === 0 && <p>{words.none}</p>}
      {unread.length > 0 && (
        <>
          <MenuItem icon={CheckCheck} label={words.markAll} onSelect={() => markRead(unread)} />
          <MenuSeparator />
        </>
      )}
      {all.map((each) => (
        <Item key={each.id} className="menu-item notification" onSelect={() => follow(each)}>
          <Avatar name={each.by} />
          <span>
            <span>
              {each.kind === "recovered" || each.kind === "inherited" ? (
                words[each.kind]
              ) : (
                <>
                  <b>{each.by}</b> {words.kinds[each.kind]}
                </>
              )}{" "}
              <b>{each.title || untitled}</b>
            </span>
            {each.text && <small>{each.text}</small>}
            <small>{formatMoment(each.created_at)}</small>
          </span>
          {!each.read && <span className="unread" role="img" aria-label={words.unread} />}
        </Item>
      ))}
    </div>
  );
}
