// @vitest-environment jsdom
import { afterEach, expect, test } from "vitest";
import type { ChatMessage } from "../../../src/api/types";
import { isWriting, soleNewDocument } from "../../../src/features/chat/openingNewDocument";
import { StandaloneConversation } from "../../../src/features/conversations/standaloneConversation";

afterEach(() => document.body.replaceChildren());

const made = { id: "leaflet", title: "Leaflet" };
const answer = (more: object) =>
  ({
    status: "complete",
    text: "",
    document: made,
    run: { edits: [], actions: [{ kind: "create" }] },
    citations: [],
    notices: [],
    memories: [],
    ...more,
  }) as unknown as ChatMessage;

test("a new document opens only if its answer has nothing to read", () => {
  expect(soleNewDocument(answer({}))).toBe(made);
  for (const more of [{ text: "Check the date." }, { citations: [{}] }, { notices: [{}] }]) {
    expect(soleNewDocument(answer(more))).toBeNull();
  }
});

test("a person is writing if the box has text, or the field that has the focus", () => {
  const conversation = new StandaloneConversation(null, null);
  const field = document.body.appendChild(document.createElement("textarea"));
  field.focus();
  expect(isWriting(conversation)).toBe(false);
  field.value = "A comment";
  expect(isWriting(conversation)).toBe(true);
  field.blur();
  conversation.unsent.text.set("Then add the d");
  expect(isWriting(conversation)).toBe(true);
});
