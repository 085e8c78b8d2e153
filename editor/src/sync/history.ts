import { defaultDeleteFilter, ySyncPluginKey } from "@tiptap/y-tiptap";
import * as Y from "yjs";
import type { Edit } from "../api/types";
import { Store } from "../state/store";
import { declaration } from "./declaration";
import { numbersWith, stepCovers, stepEdit, stepsOverlap } from "./editSteps";
import { frontMatterOf } from "./fragmentText";
import type { RecoveredText } from "./merging/reconcile";
import { type Step, Timeline } from "./undoByMerging";

type Direction = "undo" | "redo";
export type ReportedStatus = "applied" | "undone";

interface Server {
  /** This tab has undone or redone a step of an edit. */
  report(step: string, status: ReportedStatus): void;
  /** Resolves to false if it is worth asking again later. */
  undo(editId: string): Promise<boolean>;
  /** Settles when the changes that this tab is sending by request have come back, if any are. */
  coming(): Promise<void> | null;
  /** Keeps text that an undo would have brought back to a block that is gone. */
  recover(text: RecoveredText): void;
}

/** Another history, that undo and redo go to first. */
export interface Diversion {
  can(direction: Direction): boolean;
  /** False if the step is this history's to take. */
  travel(direction: Direction): boolean;
  cut(): void;
  editApplied(): void;
}

const EDIT_STEP = Symbol("edit step");
const ON_SERVER = Symbol("only the server can undo it");
const FRONT_MATTER = Symbol("the front matter that it left, if it changed it");
const NODE_TYPES = new Set(Object.keys(declaration.nodes));

const editStepOf = (step: Step) => step.meta.get(EDIT_STEP) as string | undefined;

/** This tab's undo and redo: its own typing, and each edit that it asked for as one step. */
export class History {
  readonly manager: Y.UndoManager;
  readonly available = new Store({ undo: false, redo: false });
  private readonly timeline: Timeline;
  private diversion: Diversion | null = null;
  /** By edit, those that were accepted with it. */
  private readonly batches = new Map<string, string[]>();
  private travelling: Step | null = null;
  /** The edits that came as this tab's own, in order. */
  private readonly received: string[] = [];

  constructor(
    private readonly fragment: Y.XmlFragment,
    private readonly server: Server,
  ) {
    this.manager = new Y.UndoManager(fragment, {
      trackedOrigins: new Set([ySyncPluginKey, this]),
      captureTransaction: (transaction) => transaction.meta.get("addToHistory") !== false,
      deleteFilter: (item) => !this.isBirthAttribute(item) && defaultDeleteFilter(item, NODE_TYPES),
    });
    // The binding would destroy it with the page, but it lasts as long as the document.
    this.manager.destroy = () => {};
    this.timeline = new Timeline(fragment, this.manager);
    this.manager.on("stack-item-added", () => this.publish());
    this.manager.on("stack-cleared", () => this.publish());
  }

  /** Makes exactly one step of an edit's update, which `apply` applies with the given origin. */
  applyEdit(name: string, apply: (origin: unknown) => void): void {
    const { manager } = this;
    this.received.push(stepEdit(name));
    this.overtaken(name);
    const depth = manager.undoStack.length;
    const frontMatter = frontMatterOf(this.fragment);
    // Yjs tidies marks in a transaction of its own, with no origin; undo needs that one too.
    manager.addTrackedOrigin(null);
    try {
      this.asOneStep(() => apply(this));
    } finally {
      manager.removeTrackedOrigin(null);
    }
    const step = manager.undoStack[depth];
    if (step) this.labelAsEdit(step, name, frontMatter);
    if (step) this.diversion?.editApplied();
  }

  /**
   * Call this before asking for an edit, and its result once that edit is known to be applied.
   * If the socket was down, the edit comes mixed with others' typing, so the server will undo it.
   */
  awaitEdit(): (editId: string) => void {
    const since = this.received.length;
    return (editId) => {
      if (this.received.includes(editId, since)) return;
      this.received.push(editId);
      const meta = new Map<symbol, unknown>([
        [EDIT_STEP, editId],
        [ON_SERVER, true],
      ]);
      this.manager.clear(false, true);
      this.push({ insertions: Y.createDeleteSet(), deletions: Y.createDeleteSet(), meta });
      this.diversion?.editApplied();
    };
  }

  /** Makes one undo take back all of these edits. */
  takeTogether(editIds: string[]): void {
    for (const id of editIds) this.batches.set(id, editIds);
  }

  divert(to: Diversion | null): void {
    this.diversion = to;
    this.publish();
  }

  /** Gives the edit that the next step is of, if it is one. */
  nextEdit(direction: Direction): string | undefined {
    const step = this.manager[`${direction}Stack`].at(-1);
    const name = step && editStepOf(step);
    return name && stepEdit(name);
  }

  /** Ends the current step, so that what is done next is a step of its own. */
  cut(): void {
    this.manager.stopCapturing();
    this.diversion?.cut();
  }

  hasReceived(editId: string): boolean {
    return this.received.includes(editId);
  }

  /** Keeps a change apart from the typing just before and after it. */
  asOneStep(change: () => void): void {
    this.cut();
    change();
    this.cut();
  }

  /** Takes the last step that still changes something. A field just typed is that step. */
  travel(direction: Direction): void {
    if (this.diversion?.travel(direction)) this.publish();
    else this.travelHere(direction);
  }

  private travelHere(direction: Direction): void {
    const coming = this.server.coming();
    const go = () => {
      const batch = this.batches.get(this.nextEdit(direction) ?? "");
      do this.takeLast(direction);
      while (batch && this.batches.get(this.nextEdit(direction) ?? "") === batch);
    };
    // If it cannot be saved, the page says so, and an older step must not go in its place.
    if (coming) coming.then(go, (error) => console.warn("Nothing was undone.", error));
    else go();
  }

  private takeLast(direction: Direction): void {
    const steps = this.manager[`${direction}Stack`];
    for (let step = steps.pop(); step; step = steps.pop()) {
      const isTangled = this.isTangled(step);
      if (isTangled && direction === "redo") continue;
      if (isTangled || step.meta.has(ON_SERVER)) {
        void this.undoOnServer(step);
        break;
      }
      if (this.take(step, direction)) break;
    }
    this.manager.stopCapturing();
    this.publish();
  }

  /**
   * Notes that the server has applied or undone these changes itself, so that no step here does it
   * again.
   */
  overtaken(name: string): void {
    this.forget((step) => stepsOverlap(step, name));
  }

  /** Drops the steps that the edit's statuses rule out. */
  agreeWith(edit: Edit): void {
    const applied = numbersWith(edit, "applied");
    this.forget((step, stack) => {
      const isApplied = applied.some((number) => stepCovers(step, number));
      return stepEdit(step) === edit.id && isApplied === (stack === "redoStack");
    });
  }

  private take(step: Step, direction: Direction): boolean {
    const { manager } = this;
    const frontMatter = frontMatterOf(this.fragment);
    const changed = this.timeline.needsMerging(step)
      ? this.takeByMerging(step, direction)
      : this.takeDirectly(step, direction);
    const name = editStepOf(step);
    const inverse = manager[direction === "undo" ? "redoStack" : "undoStack"].at(-1);
    if (changed && name && inverse) {
      this.labelAsEdit(inverse, name, frontMatter);
      this.server.report(name, direction === "undo" ? "undone" : "applied");
    }
    return changed;
  }

  private takeDirectly(step: Step, direction: Direction): boolean {
    const { manager } = this;
    const steps = manager[`${direction}Stack`];
    // Yjs would skip idle steps by itself, and hide which one it is taking.
    manager[`${direction}Stack`] = [step];
    this.travelling = step;
    try {
      return manager[direction]() !== null;
    } finally {
      this.travelling = null;
      manager[`${direction}Stack`] = steps;
    }
  }

  private takeByMerging(step: Step, direction: Direction): boolean {
    const outcome = this.timeline.merge(step, direction);
    if (outcome?.recovered) this.server.recover(outcome.recovered);
    return outcome !== null;
  }

  /** Taking back the characters of YAML that has changed since could leave it unreadable. */
  private isTangled({ meta }: Step): boolean {
    return meta.has(FRONT_MATTER) && meta.get(FRONT_MATTER) !== frontMatterOf(this.fragment);
  }

  private labelAsEdit({ meta }: Step, name: string, frontMatterBefore: string): void {
    // This also drops the selection kept with the step: undoing an edit leaves the cursor alone.
    meta.clear();
    meta.set(EDIT_STEP, name);
    const frontMatter = frontMatterOf(this.fragment);
    if (frontMatter !== frontMatterBefore) meta.set(FRONT_MATTER, frontMatter);
  }

  private async undoOnServer(step: Step): Promise<void> {
    if (!(await this.server.undo(stepEdit(editStepOf(step) as string)))) this.push(step);
  }

  private push(step: Step): void {
    this.asOneStep(() => this.manager.undoStack.push(step));
    this.publish();
  }

  private forget(isVoid: (name: string, stack: "undoStack" | "redoStack") => boolean): void {
    for (const stack of ["undoStack", "redoStack"] as const) {
      this.manager[stack] = this.manager[stack].filter((step) => {
        const name = editStepOf(step);
        return !name || !isVoid(name, stack);
      });
    }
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

  publish(): void {
    const { diversion, manager } = this;
    const next = {
      undo: diversion?.can("undo") ?? manager.canUndo(),
      redo: diversion?.can("redo") ?? manager.canRedo(),
    };
    const { undo, redo } = this.available.get();
    if (next.undo !== undo || next.redo !== redo) this.available.set(next);
  }
}
