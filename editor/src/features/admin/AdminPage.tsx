import "./admin.css";
import { ArrowLeft } from "lucide-react";
import type { User } from "../../api/types";
import { NoPage } from "../../core/shell/NoPage";
import { PlainPage } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { Link, usePageTitle, useQuery } from "../../ui/router";
import { ServerActivity } from "../activity/ActivityLog";
import { ErrorsTab } from "./ErrorsTab";
import { GroupsTab } from "./GroupsTab";
import { HealthTab } from "./HealthTab";
import { ModelTab } from "./ModelTab";
import { PeoplePage } from "./PeoplePage";
import { adminWords } from "./strings/admin";
import { UsageTab } from "./UsageTab";

const TABS = {
  people: PeoplePage,
  groups: GroupsTab,
  activity: ServerActivity,
  model: ModelTab,
  usage: UsageTab,
  errors: ErrorsTab,
  health: HealthTab,
};
const VIEWS = Object.keys(TABS) as (keyof typeof TABS)[];

export default function AdminPage({ user }: { user: User }) {
  const words = useBilingual(adminWords);
  const { account, documents } = useWords();
  const asked = useQuery("view");
  const view = VIEWS.find((each) => each === asked) ?? "people";
  const Tab = TABS[view];
  usePageTitle(user.admin ? words.tabs[view] : account.administration);

  if (!user.admin) return <NoPage title={account.administration} text={words.refusal} />;
  return (
    <PlainPage>
      <main className="admin-page">
        <header>
          <Link href="/" className="icon-button" aria-label={documents.all} title={documents.all}>
            <ArrowLeft />
          </Link>
          {account.administration}
        </header>
        <nav aria-label={account.administration}>
          {VIEWS.map((each) => (
            <Link key={each} href={`/?view=${each}`} aria-current={each === view && "page"}>
              {words.tabs[each]}
            </Link>
          ))}
        </nav>
        <h1>{words.tabs[view]}</h1>
        <Tab user={user} />
      </main>
    </PlainPage>
  );
}
