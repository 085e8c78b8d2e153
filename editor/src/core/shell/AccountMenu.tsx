import {
  Brain,
  Database,
  KeyRound,
  LogOut,
  Monitor,
  Settings2,
  UserRound,
  Users,
} from "lucide-react";
import { Suspense } from "react";
import { Bell } from "../../features/notifications/Bell";
import { LANGUAGE_NAMES, LANGUAGES, language, useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import { copyKey } from "../../sync/offline/copyStore";
import { draftKey, keptDraft } from "../../sync/offline/unappliedSource";
import { placesWithUnsent } from "../../sync/offline/unsentRecords";
import { Avatar } from "../../ui/Avatar";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../../ui/Menu";
import { notifyError } from "../../ui/notices";
import {
  address,
  closeView,
  Link,
  mayLeave,
  navigate,
  openView,
  redirect,
  useQuery,
} from "../../ui/router";
import { THEMES, theme } from "../../ui/theme";
import { lazyPart } from "../../ui/upgrade";
import { account, session, signOut } from "./account";
import { signInAddress } from "./signInAddress";

const ProfileDialog = lazyPart(() => import("../../features/account/ProfileDialog"));
const PasswordDialog = lazyPart(() => import("../../features/account/PasswordDialog"));
const CredentialsDialog = lazyPart(() => import("../../features/account/CredentialsDialog"));
const MemoryDialog = lazyPart(() => import("../../features/memory/MemoryDialog"));
const OwnDataDialog = lazyPart(() => import("../../features/account/OwnDataDialog"));

const closeDialog = () => closeView("dialog");

/** Language and theme for everyone; the account too, once signed in. */
export function AccountMenu() {
  const words = useWords();
  const current = useStore(account);
  const user = current.state === "signed-in" ? current.user : null;
  const dialog = useQuery("dialog");
  const here = useStore(address);

  async function mayEraseCopies() {
    const { shelf } = session();
    const keys = (await shelf.unsaved()).map(({ copy }) => copy);
    const places = placesWithUnsent(shelf.accountId);
    const unsaved = (await shelf.copies()).filter(
      ({ info }) =>
        keys.includes(copyKey(info)) ||
        places.includes(info.id) ||
        keptDraft(draftKey(shelf.accountId, info.id)),
    );
    const titles = unsaved.map(({ info }) => info.title || words.untitled);
    const isNamed = (place?: string) => unsaved.some(({ info }) => info.id === place);
    if (!places.every(isNamed)) titles.push(words.offline.unsentElsewhere);
    return titles.length === 0 || confirm(words.offline.confirmSignOut(titles.join(", ")));
  }

  async function leave() {
    if (!(await mayLeave()) || !(await mayEraseCopies())) return;
    try {
      await signOut();
      redirect("/sign-in");
    } catch (error) {
      notifyError(words.account.signOutFailed, error);
    }
  }

  const trigger = user ? (
    <button type="button" className="icon-button" aria-label={words.account.menu}>
      <Avatar name={user.name} />
    </button>
  ) : (
    <IconButton icon={Settings2} label={words.account.menu} />
  );

  return (
    <>
      {user && <Bell />}
      {current.state === "guest" && /^\/(d\/|\?|$)/.test(here) && (
        <Link href={signInAddress(here)} className="button primary">
          {words.account.signIn}
        </Link>
      )}
      <Menu trigger={trigger} align="end">
        {user && (
          <>
            <div className="menu-heading">
              <strong>{user.name}</strong>
              <span>{user.email}</span>
            </div>
            <MenuItem
              icon={UserRound}
              label={words.account.profile}
              onSelect={() => openView("dialog", "profile")}
            />
            {user.has_password && (
              <MenuItem
                icon={KeyRound}
                label={words.account.changePassword}
                onSelect={() => openView("dialog", "password")}
              />
            )}
            <MenuItem
              icon={Monitor}
              label={words.account.credentials}
              onSelect={() => openView("dialog", "sessions")}
            />
            <MenuItem
              icon={Brain}
              label={words.memory.title}
              onSelect={() => openView("dialog", "memory")}
            />
            <MenuItem
              icon={Database}
              label={words.account.ownData}
              onSelect={() => openView("dialog", "data")}
            />
            {user.admin && (
              <MenuItem
                icon={Users}
                label={words.account.administration}
                onSelect={() => navigate("/?view=people")}
              />
            )}
            <MenuSeparator />
          </>
        )}
        <MenuChoices
          label={words.account.language}
          value={useStore(language)}
          choices={LANGUAGES}
          names={LANGUAGE_NAMES}
          onChoose={(choice) => language.set(choice)}
        />
        <MenuSeparator />
        <MenuChoices
          label={words.account.theme}
          value={useStore(theme)}
          choices={THEMES}
          names={words.account.themes}
          onChoose={(choice) => theme.set(choice)}
        />
        {user && (
          <>
            <MenuSeparator />
            <MenuItem icon={LogOut} label={words.account.signOut} onSelect={leave} />
          </>
        )}
      </Menu>
      {user && (
        <Suspense>
          {dialog === "profile" && <ProfileDialog user={user} onClose={closeDialog} />}
          {dialog === "password" && <PasswordDialog onClose={closeDialog} />}
          {dialog === "sessions" && <CredentialsDialog onClose={closeDialog} />}
          {dialog === "memory" && <MemoryDialog onClose={closeDialog} />}
          {dialog === "data" && <OwnDataDialog onClose={closeDialog} />}
        </Suspense>
      )}
    </>
  );
}
