/** The features of the frame that every page has. They load first, and must not need the editor. */

import type { ShellFeature } from "../../core/registry/shellRegistry";
import { account } from "../../features/account/shellFeature";
import { admin } from "../../features/admin/shellFeature";
import { memory } from "../../features/memory/shellFeature";
import { notifications } from "../../features/notifications/shellFeature";

export const SHELL_FEATURES: ShellFeature[] = [account, admin, memory, notifications];
