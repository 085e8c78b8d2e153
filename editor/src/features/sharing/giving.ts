/** Giving one role to several recipients. Adding someone never lowers the access that they have. */

import { type Person, type Subject, sharing } from "../../api/access/sharing";
import type { Role, SharedRole } from "../../api/types";
import { language } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { type Outcome, orFailure } from "./AddingForm";
import { type Recipient, unique } from "./recipients";
import { addingWords } from "./strings/adding";
import { words } from "./words";

const LONGEST_NAME = 100;
const RANKS: Role[] = ["viewer", "commenter", "editor", "owner"];
const isBelow = (role: Role, other: Role) => RANKS.indexOf(role) < RANKS.indexOf(other);

type GroupRecipient = Extract<Recipient, { kind: "group" }>;
export type PersonRecipient = Extract<Recipient, { kind: "person" }>;

export interface Given {
  outcomes: Outcome[];
  /** Those who have no account, if the giver can invite them. */
  unknown: PersonRecipient[];
}

export async function giveAll(
  subject: Subject,
  recipients: Recipient[],
  role: SharedRole,
  mayInvite: boolean,
): Promise<Given> {
  const said = addingWords[language.get()];
  const { roles } = words();
  const before = await sharing.list(subject);
  const unknown: PersonRecipient[] = [];
  const unchanged = (recipient: Recipient, held: Role): Outcome => ({
    recipient,
    tone: "note",
    text: said.unchanged(roles[held]),
  });

  async function giveGroup(recipient: GroupRecipient): Promise<Outcome> {
    const held = before.groups.find(({ id }) => id === recipient.id)?.role;
    if (held && !isBelow(held, role)) return unchanged(recipient, held);
    await sharing.giveGroup(subject, recipient.id, role);
    return { recipient, tone: "done", text: roles[role] };
  }

  async function givePerson(recipient: PersonRecipient): Promise<Outcome | null> {
    const person = before.people.find(({ email }) => email === recipient.email);
    const held = person && roleToKeep(person, role);
    if (held) return unchanged({ ...recipient, name: person.name }, held);
    const offered = before.invitations.find(({ email }) => email === recipient.email)?.role;
    if (offered && !isBelow(offered, role))
      return { recipient, tone: "note", text: said.alreadyInvited(roles[offered]) };
    try {
      const { name, disabled } = await sharing.give(subject, recipient.email, role);
      const named = { ...recipient, name };
      const more = person?.sources.find((way) => isBelow(role, way.role))?.role;
      if (disabled) return { recipient: named, tone: "note", text: said.onceEnabled(roles[role]) };
      if (more)
        return { recipient: named, tone: "note", text: said.keeps(roles[role], roles[more]) };
      return { recipient: named, tone: "done", text: roles[role] };
    } catch (error) {
      if (!(error instanceof Problem && error.code === "unknown_user")) throw error;
      if (!mayInvite) return { recipient, tone: "failed", text: said.noAccount };
      unknown.push(recipient);
      return null;
    }
  }

  async function give(recipient: Recipient): Promise<Outcome | null> {
    if (recipient.kind === "person") return givePerson(recipient);
    if (recipient.kind === "group") return giveGroup(recipient);
    return { recipient, tone: "failed", text: said.notAnAddress };
  }

  const outcomes: Outcome[] = [];
  for (const recipient of unique(await Promise.all(recipients.map(asGroupIfNamed)))) {
    const outcome = await orFailure(recipient, give(recipient));
    if (outcome) outcomes.push(outcome);
  }
  return { outcomes, unknown };
}

/** Gives the role that a share by name would lower, or would only repeat. */
function roleToKeep({ sources }: Person, role: Role): Role | undefined {
  return sources.find((way) => {
    if (way.kind === "link") return isBelow(role, way.role);
    return (way.kind === "share" || way.kind === "owner") && !isBelow(way.role, role);
  })?.role;
}

/** Takes words for the group that has that very name. A person's name is never enough. */
async function asGroupIfNamed(recipient: Recipient): Promise<Recipient> {
  if (recipient.kind !== "words") return recipient;
  const { groups } = await sharing.suggest(recipient.name.slice(0, LONGEST_NAME));
  const group = groups.find(
    ({ name }) => name.localeCompare(recipient.name, undefined, { sensitivity: "accent" }) === 0,
  );
  return group ? { kind: "group", id: group.id, name: group.name } : recipient;
}
