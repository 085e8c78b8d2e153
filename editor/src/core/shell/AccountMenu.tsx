import { LogOut, Settings2 } from "lucide-react";
import { createElement, Fragment, Suspense } from "react";
import type { User } from "../../api/types";
import { useStore } from "../../state/store";
import { Avatar } from "../../ui/Avatar";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../../ui/Menu";
import { address, closeView, Link, navigate, openView, useQuery } from "../../ui/router";
import { THEMES, theme } from "../../ui/theme";
import { account } from "../account/account";
import { signInAddress } from "../account/signInAddress";
import { askAndSignOut } from "../account/signingOut";
import { accountEntries, shellFeatures } from "../registry/shellRegistry";
import { useWords } from "../words";
import { LanguageChoices } from "./LanguageChoices";

const closeDialog = () => closeView("dialog");

function BarButtons() {
  const buttons = shellFeatures().map(({ BarButton }) => BarButton && createElement(BarButton));
  // The children are spread, so that their order is their identity.
  return createElement(Fragment, null, ...buttons);
}

function Entries({ user }: { user: User }) {
  const entries = accountEntries().filter((entry) => entry.isFor?.(user) ?? true);
  return entries.map(({ icon, label, opens }) => (
    <MenuItem
      key={label()}
      icon={icon}
      label={label()}
      onSelect={() => ("path" in opens ? navigate(opens.path) : openView("dialog", opens.dialog))}
    />
  ));
}

/** Shows the account's dialog that the address names, if it names one. */
function OpenDialog({ user }: { user: User }) {
  const name = useQuery("dialog");
  const dialogs = accountEntries().flatMap(({ opens }) => ("dialog" in opens ? opens : []));
  const Dialog = dialogs.find(({ dialog }) => dialog === name)?.Dialog;
  return <Suspense>{Dialog && <Dialog user={user} onClose={closeDialog} />}</Suspense>;
}

/** Offers the language and the theme to everyone, and the account to someone who is signed in. */
export function AccountMenu() {
  const words = useWords();
  const current = useStore(account);
  const user = current.state === "signed-in" ? current.user : null;
  const here = useStore(address);

  const trigger = user ? (
    <button type="button" className="icon-button" aria-label={words.account.menu}>
      <Avatar name={user.name} />
    </button>
  ) : (
    <IconButton icon={Settings2} label={words.account.menu} />
  );

  return (
    <>
      {user && <BarButtons />}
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
            <Entries user={user} />
            <MenuSeparator />
          </>
        )}
        <LanguageChoices />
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
            <MenuItem icon={LogOut} label={words.account.signOut} onSelect={askAndSignOut} />
          </>
        )}
      </Menu>
      {user && <OpenDialog user={user} />}
    </>
  );
}
