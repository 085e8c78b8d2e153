import { expect, test } from "vitest";
import type { ActivityLine } from "../../../src/api/access/activity";
import { addresses, sentence } from "../../../src/features/activity/sentence";
import { activityWords } from "../../../src/features/activity/strings/log";

const LINE: ActivityLine = {
  id: "1",
  at: "2027-01-01T00:00:00Z",
  action: "shared",
  actor: { name: "Accueil", email: "accueil@example.org" },
  item: { kind: "project", id: "2", title: "Fête" },
  project: null,
  person: null,
  former_owner: null,
  recipient: null,
  role: null,
};

const inBoth = (change: Partial<ActivityLine>) =>
  [activityWords.en, activityWords.fr].map((words) =>
    sentence({ ...LINE, ...change }, words).replaceAll("\u00a0", " "),
  );

test("a share names a group, or says that the account is gone", () => {
  expect(inBoth({ recipient: "Bureau" })).toEqual([
    "Accueil shared the project “Fête” with the group “Bureau”.",
    "Accueil a partagé le projet « Fête » avec le groupe « Bureau ».",
  ]);
  expect(inBoth({})[0]).toBe("Accueil shared the project “Fête” with a deleted account.");
});

test("a line with no actor and no title is still a sentence", () => {
  const item = { kind: "file", id: "3", title: null } as const;
  expect(inBoth({ action: "deleted", actor: null, item })).toEqual([
    "Someone deleted a file for good.",
    "Quelqu’un a supprimé définitivement un fichier.",
  ]);
});

const ALICE = { name: "Alice", email: "alice@example.org" };
const PAUL = { name: "Paul", email: "paul@example.org" };

test("a handover names the former owner, unless that is who made it", () => {
  const handover = { action: "transferred", person: ALICE, former_owner: PAUL } as const;
  expect(inBoth(handover)).toEqual([
    "Accueil handed the project “Fête” over from Paul to Alice.",
    "Accueil a transféré à Alice le projet « Fête », qui appartenait à Paul.",
  ]);
  expect(addresses({ ...LINE, ...handover })).toBe(
    "accueil@example.org · paul@example.org → alice@example.org",
  );
  expect(inBoth({ ...handover, actor: PAUL })[0]).toBe(
    "Paul handed the project “Fête” over to Alice.",
  );
});

test("making an owner does not read as a share", () => {
  expect(inBoth({ person: ALICE, role: "owner" })).toEqual([
    "Accueil made Alice an owner of the project “Fête”.",
    "Accueil a nommé Alice propriétaire du projet « Fête ».",
  ]);
});

test.each([
  ["Paul", "de Paul"],
  ["Alice", "d’Alice"],
  ["Émile", "d’Émile"],
  ["Yves", "d’Yves"],
  ["Yann", "de Yann"],
])("the account of %s is named with the right elision", (name, named) => {
  const line = { action: "account_disabled", person: { ...PAUL, name } } as const;
  expect(inBoth(line)[1]).toBe(`Accueil a désactivé le compte ${named}.`);
});
