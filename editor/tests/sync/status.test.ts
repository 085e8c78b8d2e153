import { expect, test } from "vitest";
import { type ExchangeFacts, type PageFacts, statusOf } from "../../src/sync/status";

const ONLINE: ExchangeFacts = {
  link: "online",
  role: "editor",
  stop: null,
  loaded: true,
  unsaved: false,
  diskFailing: false,
};
const AT_REST: PageFacts = { requests: "saved", suggestions: null, isBroken: false };

const status = (facts: Partial<ExchangeFacts & PageFacts>) =>
  statusOf({ ...ONLINE, ...facts }, { ...AT_REST, ...facts });

test.for<[Partial<ExchangeFacts & PageFacts>, string]>([
  [{}, "saved"],
  [{ unsaved: true }, "saving"],
  [{ requests: "saving" }, "saving"],
  [{ suggestions: "saving" }, "saving"],
  [{ suggestions: "opening" }, "connecting"],
  [{ link: "offline", requests: "saving" }, "offline"],
  [{ unsaved: true, diskFailing: true }, "failing"],
  [{ unsaved: true, role: "viewer" }, "failing"],
  [{ stop: "no_access" }, "stopped"],
  [{ stop: "no_access", unsaved: true }, "failing"],
  [{ stop: "no_access", requests: "saving" }, "failing"],
  [{ isBroken: true }, "stopped"],
])("with %j, the page says %s", ([facts, save]) => {
  expect(status(facts).save).toBe(save);
});

test("typing goes to the document or to a suggestion, and nowhere while that mode opens", () => {
  expect(status({})).toMatchObject({ writable: true, suggesting: false });
  expect(status({ suggestions: "saved" })).toMatchObject({ writable: false, suggesting: true });
  expect(status({ suggestions: "opening" })).toMatchObject({ writable: false, suggesting: false });
});
