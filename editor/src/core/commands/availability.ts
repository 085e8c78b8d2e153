/** Decides whether a person may run a command now. */

import { hasAccount } from "../account/account";
import { contentError } from "../collaboration/collaboration";
import type { EditorContext } from "../context";
import { editorFeatures } from "../registry/editorRegistry";
import type { Command } from "./command";

/** Says whether the page can be typed in, be it only to suggest. */
export function mayEdit({ editor, provider }: EditorContext): boolean {
  const { writable, suggesting } = provider.status.get();
  return (writable || suggesting) && contentError(editor.state) === null;
}

/** Says whether the command is listed at all. A guest sees only those that need no account. */
export const isOffered = (command: Command): boolean => hasAccount() || Boolean(command.forGuests);

const isPageCovered = () => editorFeatures().some((feature) => feature.coversPage?.());

export function isEnabled(command: Command, context: EditorContext): boolean {
  if (!isOffered(command)) return false;
  if (command.group !== "document" && isPageCovered()) return false;
  if (command.direct && !context.provider.status.get().writable) return false;
  if (!command.forReaders && !mayEdit(context)) return false;
  return command.enabled?.(context) ?? true;
}
