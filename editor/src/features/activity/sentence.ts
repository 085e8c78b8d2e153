import type { ActivityLine } from "../../api/access/activity";
import type { activityWords } from "./strings/log";

/** Puts a line of the log into one sentence. */
export function sentence(line: ActivityLine, words: typeof activityWords.en): string {
  const { actor, item, person, recipient } = line;
  const group = recipient && words.named.group(recipient);
  return words.sentences[line.action]({
    actor: actor?.name ?? words.someone,
    item: item.title ? words.named[item.kind](item.title) : words.unnamed[item.kind],
    holder: person?.name ?? group ?? words.deletedAccount,
    title: item.title ?? "",
    address: recipient ?? words.deletedAccount,
    value: recipient,
  });
}
