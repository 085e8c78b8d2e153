import type { ActivityLine } from "../../api/access/activity";
import type { activityWords, Wording } from "./strings/log";

/** Puts a line of the log into one sentence. */
export function sentence(line: ActivityLine, words: typeof activityWords.en): string {
  const { actor, item, person, former_owner, recipient } = line;
  const group = recipient && words.named.group(recipient);
  return words.sentences[wordingOf(line)]({
    actor: actor?.name ?? words.someone,
    item: item.title ? words.named[item.kind](item.title) : words.unnamed[item.kind],
    holder: person?.name ?? group ?? words.deletedAccount,
    account: person ? words.named.account(person.name) : words.unnamed.account,
    formerOwner: former_owner?.name ?? words.deletedAccount,
    title: item.title ?? "",
    address: recipient ?? words.deletedAccount,
    value: recipient,
  });
}

function wordingOf({ action, actor, item, former_owner, role }: ActivityLine): Wording {
  if (action === "shared" && role === "owner") return "made_owner";
  if (action === "deleted" && item.kind === "folder") return "folder_deleted";
  if (former_owner && former_owner.email !== actor?.email) return "transferred_for_another";
  return action;
}

/** Gives the addresses of the people whom a line names, since anyone may take any name. */
export function addresses(line: ActivityLine): string {
  const { actor, person, former_owner } = line;
  const isForAnother = wordingOf(line) === "transferred_for_another";
  const giver = isForAnother ? former_owner : actor;
  const passage = [giver?.email, person?.email].filter(Boolean).join(" → ");
  return isForAnother && actor ? `${actor.email} · ${passage}` : passage;
}
