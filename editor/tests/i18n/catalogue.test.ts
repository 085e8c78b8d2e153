// @vitest-environment jsdom
import { expect, test, vi } from "vitest";

/** Starts a visit in English. The French words come only when the test lets them. */
async function visit() {
  vi.resetModules();
  localStorage.clear();
  const { chooseLanguage, startCatalogue, wordsOf } = await import("../../src/i18n/catalogue");
  const asked: string[] = [];
  const french = Promise.withResolvers<object>();
  await startCatalogue(async (tag) => {
    asked.push(tag);
    return tag === "fr" ? french.promise : { close: "Close" };
  });
  return { asked, french, chooseLanguage, words: wordsOf<{ close: string }>().words };
}

test("another language is loaded only when chosen, and shows once it has come", async () => {
  const { asked, french, chooseLanguage, words } = await visit();
  expect(asked).toEqual(["en"]);
  const choosing = chooseLanguage("fr");
  expect(words().close).toBe("Close");
  french.resolve({ close: "Fermer" });
  await choosing;
  expect(words().close).toBe("Fermer");
});

test("a language that comes late does not replace a later choice", async () => {
  const { french, chooseLanguage, words } = await visit();
  const choosing = chooseLanguage("fr");
  await chooseLanguage("en");
  french.resolve({ close: "Fermer" });
  await choosing;
  expect(words().close).toBe("Close");
});

test("a language that cannot be loaded is neither shown nor remembered", async () => {
  const { french, chooseLanguage, words } = await visit();
  french.reject(new Error("offline"));
  await expect(chooseLanguage("fr")).rejects.toThrow("offline");
  expect(words().close).toBe("Close");
  expect(localStorage.getItem("coscribe.language")).toBeNull();
});
