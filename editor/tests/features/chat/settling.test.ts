// @vitest-environment jsdom
import { act, createElement } from "react";
import { createRoot } from "react-dom/client";
import { afterEach, expect, test, vi } from "vitest";
import { runs } from "../../../src/api/runs";
import type { Edit, EditStatus } from "../../../src/api/types";
import type { DocumentChanges } from "../../../src/features/chat/changes/byDocument";
import { type Settling, useSettling } from "../../../src/features/chat/changes/useSettling";
import { StandaloneConversation } from "../../../src/features/conversations/standaloneConversation";
import { Problem } from "../../../src/i18n/problem";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
afterEach(() => vi.restoreAllMocks());

function settlingOfRun(): () => Settling {
  const conversation = new StandaloneConversation(null, null);
  let settling: Settling;
  function Card() {
    settling = useSettling(conversation, "run");
    return null;
  }
  act(() => createRoot(document.createElement("div")).render(createElement(Card)));
  return () => settling;
}

function changed(...statuses: EditStatus[]): DocumentChanges {
  const changes = statuses.map((status) => ({ status, diff: [] }));
  const edit = { id: "edit", changes } as unknown as Edit;
  return { id: "budget", title: "Budget", isOpen: false, edit, actions: [] };
}

test("redoing does not ask the server to accept", async () => {
  const settle = vi.spyOn(runs, "settle").mockResolvedValue(undefined as never);
  const settling = settlingOfRun();
  await act(() => settling().together([changed("undone", "proposed")], "redo"));
  expect(settle.mock.calls).toEqual([["run", "redo", { only: ["edit"] }]]);
});

test("a change that did not fit is offered again once its text is put back", async () => {
  vi.spyOn(runs, "settle").mockRejectedValue(new Problem("run_conflict", "", 409));
  const fitting = vi.spyOn(runs, "fitting").mockResolvedValue([1]);
  const settling = settlingOfRun();
  const budget = changed("proposed", "proposed");
  await act(() => settling().together([budget], "accept"));
  expect(settling().unfit(budget)).toEqual([0]);
  fitting.mockResolvedValue([0, 1]);
  await act(async () => dispatchEvent(new Event("focus")));
  expect(settling().unfit(budget)).toEqual([]);
});
