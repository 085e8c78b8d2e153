import { LogOut, Settings2, UserRound } from "lucide-react";
import { LANGUAGE_NAMES, LANGUAGES, language, useWords } from "../i18n/language";
import { copyKey } from "../offline/shelf";
import { draftKey, keptDraft } from "../source/drafts";
import { Avatar } from "../ui/Avatar";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../ui/Menu";
import { account, session, signOut } from "./account";
import { notifyError } from "./notices";
import { ProfileDialog } from "./ProfileDialog";
import { closeView, mayLeave, openView, redirect, useQuery } from "./router";
import { useStore } from "./store";
import { THEMES, theme } from "./theme";

/** Language and theme for everyone; the account too, once signed in. */
export function AccountMenu() {
  const words = useWords();
  const current = useStore(account);
  const user = current.state === "signed-in" ? current.user : null;
  const showsProfile = useQuery("dialog") === "profile";

  async function mayEraseCopies() {
    const { shelf } = session();
    const keys = (await shelf.unsaved()).map(({ copy }) => copy);
    const unsaved = (await shelf.copies()).filter(
      ({ info }) => keys.includes(copyKey(info)) || keptDraft(draftKey(shelf.accountId, info.id)),
    );
    const titles = unsaved.map(({ info }) => info.title || words.untitled).join(", ");
    return !titles || confirm(words.offline.confirmSignOut(titles));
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
      {" "}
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
      {user && showsProfile && <ProfileDialog user={user} onClose={() => closeView("dialog")} />}
    </>
  );
}
