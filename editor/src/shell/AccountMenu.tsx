import { LogOut, Settings2, UserRound } from "lucide-react";
import { useState } from "react";
import { api } from "../api/api";
import { LANGUAGE_NAMES, LANGUAGES, language, useWords } from "../i18n/language";
import { Avatar } from "../ui/Avatar";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../ui/Menu";
import { account } from "./account";
import { notifyError } from "./notices";
import { ProfileDialog } from "./ProfileDialog";
import { mayLeave, redirect } from "./router";
import { useStore } from "./store";
import { THEMES, theme } from "./theme";

/** Language and theme for everyone; the account too, once signed in. */
export function AccountMenu() {
  const words = useWords();
  const current = useStore(account);
  const user = current.state === "signed-in" ? current.user : null;
  const [showsProfile, setShowsProfile] = useState(false);

  async function signOut() {
    if (!(await mayLeave())) return;
    try {
      await api.signOut();
      account.set({ state: "signed-out" });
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
              onSelect={() => setShowsProfile(true)}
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
            <MenuItem icon={LogOut} label={words.account.signOut} onSelect={signOut} />
          </>
        )}
      </Menu>
      {user && showsProfile && <ProfileDialog user={user} onClose={() => setShowsProfile(false)} />}
    </>
  );
}
