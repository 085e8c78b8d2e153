/** What the chat remembers of a person. */

import { Brain } from "lucide-react";
import type { ShellFeature } from "../../core/registry/shellRegistry";
import { lazyPart } from "../../ui/upgrade";
import { words } from "./words";

export const memory: ShellFeature = {
  accountEntries: [
    {
      order: 40,
      icon: Brain,
      label: () => words().memory.title,
      opens: { dialog: "memory", Dialog: lazyPart(() => import("./MemoryDialog")) },
    },
  ],
};
