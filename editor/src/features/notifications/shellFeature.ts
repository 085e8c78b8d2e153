/** The bell, and its list of what has happened. */

import type { ShellFeature } from "../../core/registry/shellRegistry";
import { Bell } from "./Bell";

export const notifications: ShellFeature = { BarButton: Bell };
