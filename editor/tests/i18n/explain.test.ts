// @vitest-environment jsdom
import { afterEach, expect, test, vi } from "vitest";
import type { Language } from "../../src/i18n/language";
import type { Cause } from "../../src/i18n/problem";
import en from "../../src/i18n/strings/en";
import fr from "../../src/i18n/strings/fr";

const cause = (key: string, parameters: Cause["parameters"] = {}): Cause => ({ key, parameters });

const MISLABELLED = {
  code: "mislabelled_file",
  detail: "Bail.docx is not what its name says, but a PDF: rename it to end in .pdf.",
  cause: cause("file_mislabelled", {
    name: "Bail.docx",
    kind: cause("kind_pdf"),
    way_out: cause("rename_file", { suffix: ".pdf" }),
  }),
};
const MISLABELLED_IN_FRENCH =
  "«\u00a0Bail.docx\u00a0» n’est pas ce que son nom indique, mais un PDF\u00a0: renommez-le pour qu’il finisse par .pdf.";

/** Starts a visit in which no cause has come yet. */
async function visit(tag: Language) {
  vi.resetModules();
  (await import("../../src/i18n/language")).language.set(tag);
  const catalogue = await import("../../src/i18n/catalogue");
  await catalogue.startCatalogue(async (wanted) => ({ en, fr })[wanted]);
  return {
    ...catalogue,
    ...(await import("../../src/i18n/causes")),
    ...(await import("../../src/i18n/explain")),
    ...(await import("../../src/api/request")),
  };
}

async function inFrench(given: Cause) {
  const { loadCauses, causeInFrench } = await visit("fr");
  await loadCauses("fr");
  return causeInFrench(given);
}

function refuseWith(failure: object) {
  const headers = { "Content-Type": "application/problem+json" };
  vi.stubGlobal("fetch", async () => Response.json(failure, { status: 422, headers }));
}

afterEach(() => vi.unstubAllGlobals());

test("a refusal is in French as soon as it is thrown, with the causes inside it", async () => {
  const { request, explain } = await visit("fr");
  refuseWith(MISLABELLED);
  expect(await request("GET", "/").catch(explain)).toBe(MISLABELLED_IN_FRENCH);
});

test("an English visitor reads the server's sentence, and loads the French on switching", async () => {
  const { request, explain, areCausesLoaded, chooseLanguage } = await visit("en");
  refuseWith(MISLABELLED);
  const error = await request("GET", "/").catch((refusal) => refusal);
  expect([explain(error), areCausesLoaded()]).toEqual([MISLABELLED.detail, false]);
  await chooseLanguage("fr");
  expect(explain(error)).toBe(MISLABELLED_IN_FRENCH);
});

test("the catalogue waits for a reply that holds a cause", async () => {
  const { request, explain, parseReply, areCausesLoaded } = await visit("fr");
  refuseWith({ code: "not_signed_in", detail: "Sign in.", cause: cause("not_signed_in") });
  expect(await request("GET", "/").catch(explain)).toBe(fr.errors.not_signed_in);
  await parseReply(JSON.stringify({ fault_cause: null, title: '"cause": {' }));
  expect(areCausesLoaded()).toBe(false);
  await parseReply(JSON.stringify({ fault_cause: cause("front_matter_alias") }));
  expect(areCausesLoaded()).toBe(true);
});

test("numbers, plurals and lists are written the French way", async () => {
  expect(await inFrench(cause("request_too_large", { megabytes: 1234.5 }))).toBe(
    "Cela dépasse la limite de 1\u202f234,5\u00a0Mo.",
  );
  expect(await inFrench(cause("left_out_comments", { count: 1 }))).toBe(
    "Un commentaire a été omis.",
  );
  expect(await inFrench(cause("left_out_comments", { count: 2 }))).toBe(
    "2\u00a0commentaires ont été omis.",
  );
  expect(await inFrench(cause("value_not_among", { choices: ["a3", "a4", "a5"] }))).toBe(
    "il faut choisir a3, a4 ou a5",
  );
});

test("a user's text is shown as it is", async () => {
  expect(await inFrench(cause("quotation", { text: "{text} $& 1000" }))).toBe(
    "«\u00a0{text} $& 1000\u00a0»",
  );
});

test.each([
  ["no cause", null],
  ["an unknown cause", cause("retired")],
  ["an unknown cause inside", cause("change_loses_text", { reason: cause("retired") })],
  ["a parameter missing", cause("file_empty")],
])("with %s, the English follows the general sentence", async (_, given) => {
  const { loadCauses, explainFailure } = await visit("fr");
  await loadCauses("fr");
  expect(explainFailure({ code: "unreadable_file", detail: "It is old.", cause: given })).toBe(
    "Ce fichier est illisible. Message d’origine\u00a0: It is old.",
  );
});

test("a notice stored without a cause keeps its English after the French of its code", async () => {
  const { parseReply, explainWarnings } = await visit("fr");
  const stored = { code: "left_out_comments", message: "Comments were left out (2).", cause: null };
  expect(explainWarnings(await parseReply(JSON.stringify([stored, stored])))).toEqual([
    "Les commentaires ont été omis. Message d’origine\u00a0: Comments were left out (2).",
  ]);
});
