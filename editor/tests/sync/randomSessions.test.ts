/** RANDOM_SESSIONS sets how many sessions are run, and RANDOM_SEED the first. */

import type { Node } from "@tiptap/pm/model";
import { canJoin, findWrapping, liftTarget, type Transform } from "@tiptap/pm/transform";
import * as prng from "lib0/prng";
import { expect, test } from "vitest";
import { build, p, schema } from "../builders";
import { Server, settle, Tab } from "./team";

const COUNT = Number(process.env.RANDOM_SESSIONS ?? 300);
const FIRST = Number(process.env.RANDOM_SEED ?? 0);
const STEPS = Number(process.env.RANDOM_STEPS ?? 30);
const MARKER = /Q[a-z]{6}/g;
const FILLERS = ["the", "and", "of the", "budget", "Monday", ".", "é😀"];

const textOf = (doc: Node) => doc.textBetween(0, doc.content.size, "\n", "\n");
const markersIn = (text: string) => [...text.matchAll(MARKER)].map(([marker]) => marker);

class Session {
  readonly story: string[] = [];
  readonly made = new Set<string>();
  readonly deleted = new Set<string>();
  readonly tabs: Tab[];
  private readonly random: prng.PRNG;

  constructor(seed: number) {
    this.random = prng.create(seed + 1);
    const line = (count: number) => p(Array.from({ length: count }, () => this.words()).join(" "));
    const cell = () => build("tableCell", line(1));
    const server = new Server(
      line(4),
      line(1),
      build("bulletList", build("listItem", line(2)), build("listItem", line(1))),
      build("table", build("tableRow", cell(), cell())),
      line(3),
    );
    this.tabs = [1, 2, 3].map(() => new Tab(server, prng.int31(this.random, 1, 1e9)));
  }

  step(): void {
    const tab = this.pick(this.tabs);
    const action = this.pick(ACTIONS);
    const before = markersIn(textOf(tab.page));
    this[action](tab);
    this.story.push(`${this.tabs.indexOf(tab)} ${action}: ${tab.page}`);
    if (!MAY_DELETE.includes(action)) return;
    const after = markersIn(textOf(tab.page));
    for (const marker of before) if (!after.includes(marker)) this.deleted.add(marker);
  }

  type(tab: Tab): void {
    tab.change((tr) => tr.insert(this.place(tab).pos, schema.text(` ${this.words()} `)));
  }

  split(tab: Tab): void {
    tab.change((tr) => tr.split(this.place(tab).pos));
  }

  join(tab: Tab): void {
    const pos = this.place(tab).before();
    const $pos = tab.page.resolve(pos);
    if ($pos.nodeBefore?.isTextblock && canJoin(tab.page, pos)) tab.change((tr) => tr.join(pos));
  }

  retype(tab: Tab): void {
    const { pos, parent } = this.place(tab);
    const type = schema.nodes[parent.type.name === "heading" ? "paragraph" : "heading"];
    tab.change((tr) => tr.setBlockType(pos, pos, type));
  }

  wrap(tab: Tab): void {
    const range = this.place(tab).blockRange();
    const wrapping = findWrapping(range, schema.nodes[this.pick(["blockquote", "bulletList"])]);
    if (wrapping) tab.change((tr) => tr.wrap(range, wrapping));
  }

  lift(tab: Tab): void {
    const $place = this.place(tab);
    const range = $place.blockRange();
    const target = $place.node(1).type.name === "table" ? null : liftTarget(range);
    if (target !== null) tab.change((tr) => tr.lift(range, target));
  }

  move(tab: Tab): void {
    const $from = this.place(tab);
    const from = $from.before(1);
    const block = $from.node(1);
    const target = this.place(tab)[this.pick(["before", "after"] as const)](1);
    const start = from + (target <= from ? block.nodeSize : 0);
    tab.change(
      (tr) => tr.insert(target, schema.nodeFromJSON(block.toJSON())),
      (tr) => tr.delete(start, start + block.nodeSize),
    );
  }

  breakLine(tab: Tab): void {
    tab.change((tr) => tr.insert(this.place(tab).pos, build("hardBreak")));
  }

  embolden(tab: Tab): void {
    this.onMarker(tab, (tr, from, to) => tr.addMark(from, to, schema.mark("bold")));
  }

  deleteWord(tab: Tab): void {
    this.onMarker(tab, (tr, from, to) => tr.delete(from, to));
  }

  deleteBlock(tab: Tab): void {
    const $place = this.place(tab);
    if (tab.page.childCount > 3) tab.change((tr) => tr.delete($place.before(1), $place.after(1)));
  }

  undo = (tab: Tab) => tab.travel("undo");
  redo = (tab: Tab) => tab.travel("redo");
  push = (tab: Tab) => tab.push(prng.bool(this.random));
  pull = (tab: Tab) => tab.pull(this.pick([1, 2, undefined]));
  sync = (tab: Tab) => settle(tab);

  private onMarker(tab: Tab, change: (tr: Transform, from: number, to: number) => unknown): void {
    const marker = this.pick(markersIn(textOf(tab.page)));
    if (marker) tab.change((tr) => change(tr, tab.find(marker), tab.find(marker) + marker.length));
  }

  /** Between two words. */
  private place({ page }: Tab) {
    const places: number[] = [];
    page.descendants((node, pos) => {
      if (node.isTextblock) places.push(pos + 1, pos + node.nodeSize - 1);
      for (const space of node.text?.matchAll(/ /g) ?? []) places.push(pos + space.index);
    });
    return page.resolve(this.pick(places));
  }

  private words(): string {
    const letters = Array.from({ length: 6 }, () => prng.letter(this.random));
    const marker = `Q${letters.join("")}`;
    this.made.add(marker);
    return prng.bool(this.random) ? marker : `${marker} ${this.pick(FILLERS)}`;
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(prng.real53(this.random) * choices.length)] as T;
  }
}

const MAY_DELETE = ["deleteWord", "deleteBlock", "undo", "redo"];
const ACTIONS = [
  ...["type", "type", "type", "type", "split", "join", "retype", "wrap", "lift", "move"],
  ...["breakLine", "embolden", "deleteWord", "deleteBlock", "undo", "undo", "redo"],
  ...["push", "push", "push", "pull", "pull", "sync", "sync"],
];

test("every marker that nobody deleted is there exactly once", {
  timeout: 60_000 + COUNT * 200,
}, () => {
  const faults: string[] = [];
  for (let seed = FIRST; seed < FIRST + COUNT; seed++) {
    const session = new Session(seed);
    for (let step = 0; step < STEPS; step++) session.step();
    const { tabs, made, deleted, story } = session;
    settle(...tabs);
    const page = tabs[0].page;
    page.check();
    for (const tab of tabs) expect(tab.page.toJSON()).toEqual(page.toJSON());
    const shown = markersIn(textOf(page));
    const recovered = markersIn(JSON.stringify(tabs.map(({ recovered }) => recovered)));
    for (const marker of made) {
      const count = [...shown, ...recovered].filter((found) => found === marker).length;
      if (count !== 1 && !deleted.has(marker)) faults.push(`Seed ${seed}: ${count} × ${marker}`);
    }
    if (COUNT === 1) console.log([...story, page, recovered].join("\n"));
  }
  expect(faults).toEqual([]);
});
