/** What two people did apart comes together as each of them meant it. */

import type { Node } from "@tiptap/pm/model";
import { findWrapping, type Transform } from "@tiptap/pm/transform";
import { expect, test } from "vitest";
import { build, p, schema } from "../builders";
import { Server, settle, Tab } from "./team";

type Act = (tab: Tab) => void;

const heading = (...content: (Node | string)[]) => build("heading", ...content);
const item = (...content: Node[]) => build("listItem", ...content);
const list = (...items: Node[]) => build("bulletList", ...items);
const row = (...texts: string[]) =>
  build("tableRow", ...texts.map((text) => build("tableCell", text ? p(text) : p())));
const bold = (text: string) => schema.text(text, [schema.mark("bold")]);

function at(words: string, change: (tr: Transform, pos: number) => unknown): Act {
  return (tab) => tab.change((tr) => change(tr, tab.find(words)));
}

function both(...acts: Act[]): Act {
  return (tab) => {
    for (const act of acts) act(tab);
  };
}

const type =
  (text: string, after: string): Act =>
  (tab) =>
    tab.type(text, after);
const split = (words: string) => at(words, (tr, pos) => tr.split(pos));
const join = (words: string) => at(words, (tr, pos) => tr.join(pos - 1));
const erase = (words: string) => at(words, (tr, pos) => tr.delete(pos, pos + words.length));
const embolden = (words: string) =>
  at(words, (tr, pos) => tr.addMark(pos, pos + words.length, schema.mark("bold")));
const retype = (words: string, name = "heading") =>
  at(words, (tr, pos) => tr.setBlockType(pos, pos, schema.nodes[name]));
const listUp = (words: string) =>
  at(words, (tr, pos) => {
    const range = tr.doc.resolve(pos).blockRange();
    tr.wrap(range, findWrapping(range, schema.nodes.bulletList));
  });

const eraseBlock = (words: string, depth = 1) =>
  at(words, (tr, pos) =>
    tr.delete(tr.doc.resolve(pos).before(depth), tr.doc.resolve(pos).after(depth)),
  );
const typeOver = (old: string, text: string) =>
  at(old, (tr, pos) => tr.replaceWith(pos, pos + old.length, schema.text(text)));
const formula = (latex: string) => schema.node("inlineMath", { latex });
const setFormula = (latex: string) =>
  at("area is ", (tr, pos) => tr.setNodeAttribute(pos + "area is ".length, "latex", latex));

function moveToTop(words: string): Act {
  return (tab) => {
    const $pos = tab.page.resolve(tab.find(words));
    const block = schema.nodeFromJSON($pos.node(1).toJSON());
    tab.change(
      (tr) => tr.insert(0, block),
      (tr) => tr.delete($pos.before(1) + block.nodeSize, $pos.after(1) + block.nodeSize),
    );
  };
}

const addRow = (...texts: string[]) =>
  at("Name", (tr, pos) => tr.insert(tr.doc.resolve(pos).end(1), row(...texts)));
const addCell = (after: string, text: string) =>
  at(after, (tr, pos) => tr.insert(tr.doc.resolve(pos).after(3), row(text).content));
const addColumn = (header: string, value: string) =>
  both(addCell("Name", header), addCell("Bolts", value));

const PRICES = build("table", row("Name", "Price"), row("Bolts", "5"));
const TWO = [p("First things."), p("The vote is on Monday.")];
const CASES: Record<string, [start: Node[], one: Act, other: Act, end: Node[]]> = {
  "a deletion follows a move": [
    TWO,
    moveToTop("vote"),
    erase(" on Monday"),
    [p("The vote is."), TWO[0]],
  ],
  "formatting follows a new type": [
    TWO,
    retype("vote"),
    embolden("vote"),
    [TWO[0], heading("The ", bold("vote"), " is on Monday.")],
  ],
  "typing after a deleted letter follows a new type": [
    TWO,
    retype("vote"),
    both(erase("y."), type("y!", "Monda")),
    [TWO[0], heading("The vote is on Monday!")],
  ],
  "a split and a list of one paragraph": [
    TWO,
    split("on Monday"),
    listUp("vote"),
    [TWO[0], list(item(p("The vote is "))), p("on Monday.")],
  ],
  "two splits of one paragraph": [
    TWO,
    split("is on"),
    split("Monday"),
    [TWO[0], p("The vote "), p("is on "), p("Monday.")],
  ],
  "the same change made twice": [
    TWO,
    retype("vote"),
    retype("vote"),
    [TWO[0], heading("The vote is on Monday.")],
  ],
  "typing follows a join": [
    TWO,
    join("The vote"),
    type(" Yes.", "Monday."),
    [p("First things.The vote is on Monday. Yes.")],
  ],
  "a short line that is moved and changed": [
    [p("Agenda for tonight"), p("Notes from last time"), p("Buy milk")],
    both(type(" soy", "Buy"), moveToTop("Buy")),
    type(" today", "milk"),
    [p("Buy soy milk today"), p("Agenda for tonight"), p("Notes from last time")],
  ],
  "typing in an empty cell of a table that moves": [
    [...TWO, build("table", row("Name", ""), row("", ""))],
    moveToTop("Name"),
    at("Name", (tr, pos) => tr.insert(pos + "Name".length + 4, schema.text("Age"))),
    [build("table", row("Name", "Age"), row("", "")), ...TWO],
  ],
  "a new item in a list that moves": [
    [...TWO, list(item(p("Soup")), item(p("Cake")))],
    moveToTop("Soup"),
    at("Cake", (tr, pos) => tr.insert(pos - 2, item(p("Fish")))),
    [list(item(p("Soup")), item(p("Fish")), item(p("Cake"))), ...TWO],
  ],
  "formatting in what became code": [
    TWO,
    retype("vote", "codeBlock"),
    both(embolden("vote"), type(" Yes.", "Monday.")),
    [TWO[0], build("codeBlock", "The vote is on Monday. Yes.")],
  ],
  "two changes to a formula in a paragraph that moves": [
    [TWO[0], p("The area is ", formula("a + b"))],
    both(setFormula("z + a + b"), moveToTop("area")),
    setFormula("a + b + c"),
    [p("The area is ", formula("z + a + b + c")), TWO[0]],
  ],
  "a new sentence keeps the words that it shares with one that both deleted": [
    [p("Invoice 1234 is due on Monday."), ...TWO],
    eraseBlock("Invoice"),
    both(eraseBlock("Invoice"), type(" Invoice 5678 is due on Friday.", "things.")),
    [p("First things. Invoice 5678 is due on Friday."), TWO[1]],
  ],
  "two people who split at one place make one split": [
    TWO,
    split("Monday"),
    split("Monday"),
    [TWO[0], p("The vote is on "), p("Monday.")],
  ],
  "two people who type the same words both keep them": [
    TWO,
    both(type(" Yes.", "Monday."), retype("vote")),
    type(" Yes.", "Monday."),
    [TWO[0], heading("The vote is on Monday. Yes. Yes.")],
  ],
  "a new row gets the column that the other adds": [
    [PRICES],
    addRow("Nuts", "9"),
    addColumn("Size", "M6"),
    [build("table", row("Name", "Size", "Price"), row("Bolts", "M6", "5"), row("Nuts", "", "9"))],
  ],
  "an empty row loses the column that the other deletes": [
    [PRICES],
    addRow("", "9"),
    both(eraseBlock("Name", 3), eraseBlock("Bolts", 3)),
    [build("table", row("Price"), row("5"), row("9"))],
  ],
  "a new column does not bring back a deleted row": [
    [PRICES],
    addColumn("Size", ""),
    eraseBlock("Bolts", 2),
    [build("table", row("Name", "Size", "Price"))],
  ],
  "changes follow a paragraph that is cut and pasted": [
    [p("It costs 450 euros. Pay is 3200 a month. Agreed."), TWO[0]],
    both(eraseBlock("costs"), (tab) =>
      tab.change((tr) =>
        tr.insert(tr.doc.content.size, p("It costs 450 euros. Pay is 3200 a month. Agreed.")),
      ),
    ),
    both(typeOver("450", "520"), erase(" Pay is 3200 a month.")),
    [TWO[0], p("It costs 520 euros. Agreed.")],
  ],
  "typing stays after a word that is replaced": [
    [p("Start")],
    typeOver("Start", "The beginning"),
    type(" one", "Start"),
    [p("The beginning one")],
  ],
  "a word that one deletes and the other lengthens stays whole": [
    TWO,
    both(erase("Monday"), retype("vote")),
    type("s", "Monday"),
    [TWO[0], heading("The vote is on Mondays.")],
  ],
  "the short end of a line follows a deletion that joins it to another": [
    [p("Agenda for tonight"), p("Several older remarks, then dessert")],
    both(type(" and for tomorrow morning", "tonight"), (tab) =>
      tab.change((tr) => tr.delete(tab.find("morning") + 7, tab.find(" dessert"))),
    ),
    type(" today", "dessert"),
    [p("Agenda for tonight and for tomorrow morning dessert today")],
  ],
  "text without spaces": [
    [p("第一段"), p("投票在星期一举行😀请带笔")],
    split("请带笔"),
    type("和纸", "请带笔"),
    [p("第一段"), p("投票在星期一举行😀"), p("请带笔和纸")],
  ],
  "two replacements of one word are both kept whole": [
    [p("It is a pear.")],
    at("a pear", (tr, pos) => tr.replaceWith(pos, pos + 1, schema.text("banana"))),
    erase("a pear"),
    [p("It is banana.")],
  ],
};

test.each(Object.entries(CASES))("%s, whoever comes back first", (_, [start, one, other, end]) => {
  for (const isReversed of [false, true]) {
    const server = new Server(...start);
    const tabs = [new Tab(server), new Tab(server)];
    one(tabs[0]);
    other(tabs[1]);
    settle(...(isReversed ? tabs.toReversed() : tabs));
    for (const tab of tabs) {
      expect(tab.page.toJSON()).toEqual(build("doc", ...end).toJSON());
      expect(tab.recovered).toEqual([]);
    }
  }
});

test("what is pasted stays when the server's answer to the cut never came", () => {
  const server = new Server(...TWO);
  const tab = new Tab(server);
  erase("vote is on Monday")(tab);
  tab.push(false);
  tab.type(" The vote is on Monday", "things.");
  settle(tab);
  expect(tab.page.textContent).toBe("First things. The vote is on MondayThe .");
});

test.each([0, 1])("what was typed in a deleted formula is kept, whoever is first: %i", (first) => {
  const server = new Server(p("The area is ", formula("a + b")));
  const tabs = [new Tab(server), new Tab(server)];
  setFormula("a + b + c")(tabs[0]);
  at("area is ", (tr, pos) => tr.delete(pos + 8, pos + 9))(tabs[1]);
  settle(tabs[first], tabs[1 - first]);
  expect(JSON.stringify(first === 0 ? tabs[0].page : tabs[0].recovered)).toContain("a + b + c");
});

test("a copy is not taken for a twin that a tab deleted and never heard about", () => {
  const server = new Server(...TWO, TWO[1]);
  const [mine, theirs] = [new Tab(server), new Tab(server)];
  at("The vote", (tr, pos) => tr.delete(pos - 1, pos - 1 + TWO[1].nodeSize))(mine);
  mine.push(false);
  theirs.pull();
  retype("vote")(theirs);
  settle(theirs, mine);
  expect(String(mine.page)).toBe(String(build("doc", TWO[0], heading("The vote is on Monday."))));
});

function pair(...blocks: Node[]): [Tab, Tab] {
  const server = new Server(...blocks);
  return [new Tab(server), new Tab(server)];
}

test("two sentences that are typed over the same one are both kept whole", () => {
  const [mine, theirs] = pair(...TWO);
  for (const [tab, text] of [
    [mine, "We shall not vote on Monday."],
    [theirs, "Cancelled!"],
  ] as const) {
    typeOver("The vote is on Monday.", "#")(tab);
    tab.type(text, "#");
  }
  settle(theirs, mine);
  expect(mine.page.textContent).toContain("We shall not vote on Monday.");
  expect(mine.page.textContent).toContain("Cancelled!");
});

test("an undo leaves whole the sentence that a colleague wrote in its place", () => {
  const [mine, theirs] = pair(...TWO);
  mine.type(" Invoice 1234 is due on Monday.", "things.");
  settle(mine, theirs);
  erase(" Invoice 1234 is due on Monday.")(theirs);
  theirs.type(" Invoice 5678 is due on Friday.", "things.");
  settle(theirs, mine);
  mine.travel("undo");
  expect(mine.page.textContent).toContain("Invoice 5678 is due on Friday.");
});

test("a deletion that was never acknowledged spares the text that was brought back", () => {
  const [mine, theirs] = pair(...TWO);
  eraseBlock("vote")(mine);
  mine.push(false);
  theirs.pull();
  theirs.change((tr) => tr.insert(tr.doc.content.size, p("The vote is on Monday.")));
  settle(theirs, mine);
  expect(String(mine.page)).toBe(String(build("doc", ...TWO)));
});

test("two tabs that each put the same unsaved words back leave them once", () => {
  const [mine, theirs] = pair(...TWO);
  mine.type(" Late", "Monday.");
  const twin = mine.twin();
  retype("vote")(theirs);
  theirs.push();
  for (const tab of [mine, twin]) tab.pull();
  for (const tab of [mine, twin]) tab.push();
  settle(mine, twin);
  expect(twin.page.lastChild.textContent).toBe("The vote is on Monday. Late");
});

test("words that stay in a deleted row stay in their column", () => {
  const [mine, theirs] = pair(build("table", row("Name", "Price"), row("Bolts", "")));
  eraseBlock("Bolts", 2)(mine);
  at("Bolts", (tr, pos) => tr.insert(pos + "Bolts".length + 4, schema.text("400")))(theirs);
  settle(theirs, mine);
  expect(String(mine.page.firstChild.lastChild)).toBe(String(row("", "400")));
});

test("two figures that replace the same one do not run together", () => {
  const [mine, theirs] = pair(p("It costs 450 euros."));
  typeOver("450", "520")(mine);
  typeOver("450", "480")(theirs);
  settle(theirs, mine);
  expect(mine.page.textContent).toMatch(/^It costs (520 480|480 520) euros\.$/);
});

test("a value that is typed under a deleted header goes back to its author", () => {
  const [mine, theirs] = pair(PRICES);
  addRow("Nuts", "9")(mine);
  both(eraseBlock("Name", 3), eraseBlock("Bolts", 3))(theirs);
  settle(theirs, mine);
  expect(String(mine.page.firstChild)).toBe(
    String(build("table", row("Price"), row("5"), row("9"))),
  );
  expect(JSON.stringify(mine.recovered)).toContain("Nuts");
});

test("a table whose cells a colleague has rearranged loses none of them", () => {
  const [mine, theirs] = pair(
    build("table", row("Name", "Price"), row("Bolts", "five euros")),
    TWO[1],
  );
  mine.type(" Late", "Monday.");
  const rearranged = build("table", row("Name", "Price"), row("five euros", "Bolts"));
  at("Bolts", (tr, pos) => tr.insert(tr.doc.resolve(pos).end(2), row("Bolts").content))(theirs);
  eraseBlock("Bolts", 3)(theirs);
  retype("vote")(theirs);
  settle(theirs, mine);
  expect([String(mine.page.firstChild), mine.recovered]).toEqual([String(rearranged), []]);
});

test("undoing a new row leaves a colleague's value in its column", () => {
  const [mine, theirs] = pair(PRICES);
  addRow("Nuts", "")(mine);
  settle(mine, theirs);
  at("Nuts", (tr, pos) => tr.insert(pos + "Nuts".length + 4, schema.text("9")))(theirs);
  settle(theirs, mine);
  mine.travel("undo");
  expect(String(mine.page.firstChild.lastChild)).toBe(String(row("", "9")));
});

test("an undo takes back typing that a colleague has since moved", () => {
  const server = new Server(...TWO);
  const [mine, theirs] = [new Tab(server), new Tab(server)];
  mine.type(" Really.", "Monday.");
  settle(mine, theirs);
  moveToTop("vote")(theirs);
  settle(theirs, mine);
  mine.travel("undo");
  expect(String(mine.page)).toBe(String(build("doc", TWO[1], TWO[0])));
});
