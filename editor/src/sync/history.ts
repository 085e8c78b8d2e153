import { defaultDeleteFilter, ySyncPluginKey } from "@tiptap/y-tiptap";
import * as Y from "yjs";
import type { EditStatus } from "../api/types";
import { declaration } from "../schema/declaration";
import { Store } from "../shell/store";

type Step = Y.UndoManager["undoStack"][number];
type Direction = "undo" | "redo";
export type ReportedStatus = "applied" | "undone";

const EDIT_ID = Symbol("edit id");
const NODE_TYPES = new Set(Object.keys(declaration.nodes));

/** This tab's undo and redo: its own typing, and each edit that it asked for as one step. */
export class History {
  readonly manager: Y.UndoManager;
  readonly available = new Store({ undo: false, redo: false });
  private travelling: Step | null = null;
  /** Per edit, what we reported and the server has yet to announce back. */
  private readonly echoes = new Map<string, EditStatus[]>();

  constructor(
    fragment: Y.XmlFragment,
    private readonly report: (id: string, status: ReportedStatus) => void,
  ) {
    this.manager = new Y.UndoManager(fragment, {
      trackedOrigins: new Set([ySyncPluginKey, this]),
      captureTransaction: (transaction) => transaction.meta.get("addToHistory") !== false,
      deleteFilter: (item) => !this.isBirthAttribute(item) && defaultDeleteFilter(item, NODE_TYPES),
    });
    this.manager.on("stack-item-added", () => this.publish());
    this.manager.on("stack-cleared", () => this.publish());
  }

  /** Applies an edit's update, with this history as its origin, as exactly one step. */
  applyEdit(id: string, update: Uint8Array): void {
    const { manager } = this;
    this.forget(id, "undoStack");
    const depth = manager.undoStack.length;
    manager.stopCapturing();
    // Yjs tidies marks in a transaction of its own, with no origin; undo needs that one too.
    manager.addTrackedOrigin(null);
    try {
      Y.applyUpdate(manager.doc, update, this);
    } finally {
      manager.removeTrackedOrigin(null);
      manager.stopCapturing();
    }
    const step = manager.undoStack[depth];
    if (step) labelAsEdit(step, id);
  }

  /** Keeps a change apart from the typing just before and after it. */
  asOneStep(change: () => void): void {
    this.manager.stopCapturing();
    change();
    this.manager.stopCapturing();
  }

  /** Takes the last step that still changes something. */
  travel(direction: Direction): void {
    const { manager } = this;
    const [from, to] =
      direction === "undo"
        ? (["undoStack", "redoStack"] as const)
        : (["redoStack", "undoStack"] as const);
    const steps = manager[from];
    for (let step = steps.pop(); step; step = steps.pop()) {
      // Yjs would skip idle steps by itself, and hide which one it is taking.
      manager[from] = [step];
      this.travelling = step;
      const changed = manager[direction]() !== null;
      manager[from] = steps;
      const id = step.meta.get(EDIT_ID) as string | undefined;
      const inverse = manager[to].at(-1);
      if (changed && id && inverse) {
        labelAsEdit(inverse, id);
        const status = direction === "undo" ? "undone" : "applied";
        this.echoes.set(id, [...(this.echoes.get(id) ?? []), status]);
        this.report(id, status);
      }
      if (changed) break;
    }
    this.travelling = null;
    manager.stopCapturing();
    this.publish();
  }

  /** Hears an edit's status from the server. Returns false if that only echoes our own report. */
  hear(id: string, status: EditStatus): boolean {
    const expected = this.echoes.get(id) ?? [];
    if (expected.splice(0, expected.indexOf(status) + 1).length > 0) return false;
    this.settle(id, status);
    return true;
  }

  /** The server has undone or redone this edit itself, so the step that would do so must go. */
  settle(id: string, status: EditStatus): void {
    this.forget(id, status === "applied" ? "redoStack" : "undoStack");
  }

  private forget(id: string, stack: "undoStack" | "redoStack"): void {
    this.manager[stack] = this.manager[stack].filter((step) => step.meta.get(EDIT_ID) !== id);
    this.publish();
  }

  /**
   * An attribute that came with its node goes with it or stays with it: a heading that survives
   * because a colleague typed in it keeps its level.
   */
  private isBirthAttribute(item: Y.Item): boolean {
    const owner = item.parent instanceof Y.XmlElement ? item.parent._item : null;
    if (item.parentSub === null || !owner || !this.travelling) return false;
    return Y.isDeleted(this.travelling.insertions, owner.id);
  }

  private publish(): void {
    const next = { undo: this.manager.canUndo(), redo: this.manager.canRedo() };
    const { undo, redo } = this.available.get();
    if (next.undo !== undo || next.redo !== redo) this.available.set(next);
  }
}

function labelAsEdit(step: Step, id: string): void {
  // This also drops the selection kept with the step: undoing an edit leaves the cursor alone.
  step.meta.clear();
  step.meta.set(EDIT_ID, id);
}
