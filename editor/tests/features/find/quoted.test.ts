import type { Node } from "@tiptap/pm/model";
import { expect, test } from "vitest";
import { bare, spanOfQuote } from "../../../src/features/find/quoted";
import { bold, build, doc, p, schema } from "../../builders";

/** Gives the document's text, with brackets around the place of the quote. */
function shown(text: Node, quote: string): string | undefined {
  const span = spanOfQuote(text, bare(quote));
  if (!span) return undefined;
  const between = (from: number, to: number) => text.textBetween(from, to, "/", "*");
  const { from, to } = span;
  return `${between(0, from)}[${between(from, to)}]${between(to, text.content.size)}`;
}

test("a quote is found whatever the spaces and the formatting", () => {
  const text = doc(p("Le ", bold("budget"), "\u00a0de  la ville"));
  expect(shown(text, "budget de la")).toBe("Le [budget\u00a0de  la] ville");
  expect(shown(text, "budget du")).toBeUndefined();
  expect(shown(text, " ")).toBeUndefined();
});

test("whole words in one block come before an earlier place that is neither", () => {
  expect(shown(doc(p("Départ. Un art.")), "art.")).toBe("Départ. Un [art.]");
  expect(shown(doc(p("le vote"), p("final"), p("vote final")), "vote final")).toBe(
    "le vote/final/[vote final]",
  );
});

test("a quote may hold a formula, or run from one block to the next", () => {
  const formula = schema.node("inlineMath", { latex: "x + 1" });
  expect(shown(doc(p("Soit ", formula, " pair")), "Soit x + 1 pair")).toBe("[Soit * pair]");
  expect(shown(doc(p("sel"), p("riz")), "sel | riz")).toBe("[sel/riz]");
});

test("the properties are passed over", () => {
  expect(shown(doc(build("frontMatter", "a: Plan"), p("Plan")), "Plan")).toBe("a: Plan/[Plan]");
});
