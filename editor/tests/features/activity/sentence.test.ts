import { expect, test } from "vitest";
import type { ActivityLine } from "../../../src/api/access/activity";
import { sentence } from "../../../src/features/activity/sentence";
import { activityWords } from "../../../src/features/activity/strings/log";

const LINE: ActivityLine = {
  id: "1",
  at: "2027-01-01T00:00:00Z",
  action: "shared",
  actor: { name: "Accueil", email: "accueil@example.org" },
  item: { kind: "project", id: "2", title: "Fête" },
  project: null,
  person: null,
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
