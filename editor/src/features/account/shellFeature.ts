/** A person's own account: their profile, password, sessions and data. */

import { Database, KeyRound, Monitor, UserRound } from "lucide-react";
import type { ShellFeature } from "../../core/registry/shellRegistry";
import { words } from "../../core/words";
import { lazyPart } from "../../ui/upgrade";

export const account: ShellFeature = {
  accountEntries: [
    {
      order: 10,
      icon: UserRound,
      label: () => words().account.profile,
      opens: { dialog: "profile", Dialog: lazyPart(() => import("./ProfileDialog")) },
    },
    {
      order: 20,
      icon: KeyRound,
      label: () => words().account.changePassword,
      isFor: (user) => user.has_password,
      opens: { dialog: "password", Dialog: lazyPart(() => import("./PasswordDialog")) },
    },
    {
      order: 30,
      icon: Monitor,
      label: () => words().account.credentials,
      opens: { dialog: "sessions", Dialog: lazyPart(() => import("./CredentialsDialog")) },
    },
    {
      order: 50,
      icon: Database,
      label: () => words().account.ownData,
      opens: { dialog: "data", Dialog: lazyPart(() => import("./OwnDataDialog")) },
    },
  ],
};
