/** The way to the administration's pages. */

import { Users } from "lucide-react";
import type { ShellFeature } from "../../core/registry/shellRegistry";
import { words } from "../../core/words";

export const admin: ShellFeature = {
  accountEntries: [
    {
      order: 60,
      icon: Users,
      label: () => words().account.administration,
      isFor: (user) => user.admin,
      opens: { path: "/?view=people" },
    },
  ],
};
