/**
 * What features add to the frame of every page. It is apart from the editor's registry so that the
 * list of documents need not load the editor.
 */

import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { User } from "../../api/types";

export interface AccountDialogProps {
  user: User;
  onClose: () => void;
}

/** An item of the account's menu. */
export interface AccountEntry {
  /** Items are listed by increasing order. */
  order: number;
  icon: LucideIcon;
  label: () => string;
  /** Without it, everyone who is signed in has the item. */
  isFor?: (user: User) => boolean;
  /** The item leads to an address, or opens a dialog that `?dialog=` names. */
  opens: { path: string } | { dialog: string; Dialog: ComponentType<AccountDialogProps> };
}

export interface ShellFeature {
  /** Shows in the top bar of every page, to someone who is signed in. */
  BarButton?: ComponentType;
  accountEntries?: AccountEntry[];
}

let registered: readonly ShellFeature[] = [];

/** The application calls this once, before it shows anything. */
export function registerShellFeatures(features: readonly ShellFeature[]): void {
  registered = features;
}

export const shellFeatures = (): readonly ShellFeature[] => registered;

export function accountEntries(): AccountEntry[] {
  const entries = registered.flatMap((feature) => feature.accountEntries ?? []);
  return entries.sort((one, other) => one.order - other.order);
}
