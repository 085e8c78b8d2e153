// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { api } from "../../../src/api/api";
import { RunStream } from "../../../src/api/chatTurn";
import { attachments, conversations } from "../../../src/api/conversations";
import type { ChatMessage, Turn } from "../../../src/api/types";
import { Unsent } from "../../../src/core/offline/unsent";
import { type Entry, entry } from "../../../src/features/chat/entries";
import { StandaloneConversation } from "../../../src/features/conversations/standaloneConversation";
import { Problem } from "../../../src/i18n/problem";

const OFFLINE = new Problem("offline");
const STREAM = { close() {}, read: () => new Promise(() => {}) } as unknown as RunStream;

let stored: ChatMessage[];
/** What the browser keeps for the next page. */
let kept: unknown;
let conversation: StandaloneConversation;
let close: () => void;

/** Stores a message as the server does: once for each id. */
function store(turn: Turn, status: ChatMessage["status"] = "complete") {
  const id = turn.run_id ?? `run ${stored.length}`;
  if (!stored.some((message) => message.id === id)) {
    stored.push(
      { ...entry({ role: "user", text: turn.message }), id: `question of ${id}` },
      { ...entry({ role: "assistant", status }), id },
    );
  }
  return { id, stream: STREAM };
}

const pause = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const messages = () => conversation.thread.get().messages;
const questions = () => messages().flatMap(({ role, text }) => (role === "user" ? text : []));
const nextSending = () => vi.mocked(RunStream.start);
const mendNetwork = () =>
  vi.mocked(api.thread).mockImplementation(async () => ({
    messages: structuredClone(stored),
    instructions: [],
  }));

async function openPage() {
  conversation = new StandaloneConversation("talk", null);
  close = conversation.open();
  await pause();
}

async function ask(message: string) {
  await conversation.ask({ message }, conversation.pending.take() ?? []);
  await pause();
}

async function askAndLoseTheReply(message: string) {
  nextSending().mockImplementationOnce(async (_, turn) => {
    store(turn);
    vi.mocked(api.thread).mockRejectedValue(OFFLINE);
    throw OFFLINE;
  });
  await ask(message);
  mendNetwork();
}

/** Gives the function that lets the message reach the server. */
async function askIntoSilence(message: string) {
  let arrive = () => {};
  nextSending().mockImplementationOnce(
    (_, turn) =>
      new Promise((reply) => {
        arrive = () => reply(store(turn, "streaming"));
      }),
  );
  void conversation.ask({ message });
  await vi.waitFor(() => expect(RunStream.start).toHaveBeenCalled());
  return arrive;
}

beforeEach(async () => {
  vi.useFakeTimers();
  stored = [];
  kept = null;
  vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.spyOn(document, "hidden", "get").mockReturnValue(false);
  vi.spyOn(Unsent.prototype, "keep").mockImplementation((value) => {
    kept = value;
  });
  vi.spyOn(Unsent.prototype, "open").mockImplementation((restore) => {
    if (kept) restore(kept, new Map());
    return () => {};
  });
  vi.spyOn(RunStream, "start").mockImplementation(async (_, turn) => store(turn));
  vi.spyOn(api, "thread");
  mendNetwork();
  vi.spyOn(api, "stopRun").mockImplementation(async (id) => {
    const answer = stored.find((message) => message.id === id);
    if (!answer) throw new Problem("not_found", "", 404);
    answer.status = "stopped";
    return undefined as never;
  });
  vi.spyOn(conversations, "revision").mockImplementation(async () => ({
    revision: String(stored.length),
  }));
  await openPage();
});

afterEach(() => {
  close();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test("a message that failed is back in the box, with its attachment, once another is sent", async () => {
  const read = { id: "paste", name: "", characters: 4, warnings: [] };
  vi.spyOn(attachments, "add").mockResolvedValue(read);
  conversation.pending.add(["Long"]);
  await conversation.pending.whenRead();
  nextSending().mockRejectedValueOnce(OFFLINE);
  await ask("First");
  await ask("Second");
  expect(questions()).toEqual(["Second"]);
  expect(conversation.unsent.text.get()).toBe("First");
  expect(conversation.pending.take()).toEqual([read]);
});

test("a message whose reply was lost is stored once when it is asked again", async () => {
  await askAndLoseTheReply("Hello");
  await conversation.askAgain(messages()[0] as Entry);
  await pause();
  expect(questions()).toEqual(["Hello"]);
});

test("a message whose reply was lost is stored once when it is typed again", async () => {
  await askAndLoseTheReply("Hello");
  await ask("Hello");
  expect([questions(), conversation.unsent.text.get()]).toEqual([["Hello"], ""]);
});

test("after a reload, a message that did arrive is not left in the box", async () => {
  await askAndLoseTheReply("Hello");
  close();
  await openPage();
  expect([questions(), conversation.unsent.text.get()]).toEqual([["Hello"], ""]);
});

test("Stop waits for no reply, and reaches the run if the message arrives after all", async () => {
  const arrive = await askIntoSilence("Hello");
  void conversation.stop();
  await pause();
  expect(messages().map(({ status }) => status)).toEqual(["complete", "stopped"]);
  arrive();
  await pause();
  expect(stored.at(-1)?.status).toBe("stopped");
  expect(messages()).toEqual(stored);
});

test("Stop reaches a run whose reply never comes", async () => {
  await askIntoSilence("Hello");
  store(nextSending().mock.lastCall?.[1] as Turn, "streaming");
  void conversation.stop();
  await pause();
  expect(stored.at(-1)?.status).toBe("stopped");
});

test("a message that was stopped on its way can be asked again", async () => {
  const arrive = await askIntoSilence("Hello");
  void conversation.stop();
  await pause();
  await conversation.askAgain(messages()[0] as Entry);
  arrive();
  await pause();
  expect([stored[1]?.status, stored[3]?.status]).toEqual(["complete", "stopped"]);
});

test("the thread is read again only when it has changed", async () => {
  await pause(5000);
  vi.mocked(api.thread).mockClear();
  await pause(60_000);
  expect(api.thread).not.toHaveBeenCalled();
  store({ message: "From another tab" });
  await pause(5000);
  expect(questions()).toEqual(["From another tab"]);
});

test("a deleted conversation is asked for no more", async () => {
  const requests = [vi.mocked(api.thread), vi.mocked(conversations.revision)];
  for (const request of requests) request.mockRejectedValue(new Problem("not_found", "", 404));
  await pause(5000);
  expect(conversation.thread.get().error).not.toBeNull();
  vi.clearAllMocks();
  await pause(60_000);
  for (const request of requests) expect(request).not.toHaveBeenCalled();
});
