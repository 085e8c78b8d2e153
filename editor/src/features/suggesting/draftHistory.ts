import type { Node } from "@tiptap/pm/model";
import type { Selection } from "@tiptap/pm/state";
import type { Diversion, History } from "../../sync/history";

type Direction = "undo" | "redo";

/**
 * Taking it changes `from` into `to`. An edit that was accepted is a step of the shared history.
 */
export type DraftStep = { from: Node; to: Node; selection: Selection };
type Step = DraftStep | "shared";

const PAUSE_MS = 500;
const MOST_STEPS = 500;

/** Undo and redo while suggesting. What was typed before is out of their reach. */
export class DraftHistory implements Diversion {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  private typedAt = 0;

  constructor(
    private readonly shared: History,
    /** Returns the step that takes it back, or null if it changed nothing. */
    private readonly take: (step: DraftStep) => DraftStep | null,
  ) {}

  can = (direction: Direction) => this.steps[direction].length > 0;

  record(before: Node, selection: Selection, after: Node): void {
    const last = this.steps.undo.at(-1);
    const goesOn = typeof last === "object" && last.from === before;
    if (goesOn && Date.now() - this.typedAt < PAUSE_MS) last.from = after;
    else this.add({ from: after, to: before, selection });
    this.typedAt = Date.now();
  }

  cut(): void {
    this.typedAt = 0;
  }

  editApplied(): void {
    this.add("shared");
  }

  travel(direction: Direction): boolean {
    const steps = this.steps[direction];
    const back = this.steps[direction === "undo" ? "redo" : "undo"];
    this.cut();
    for (let step = steps.pop(); step; step = steps.pop()) {
      const isShared = step === "shared" && this.shared.nextEdit(direction) !== undefined;
      const inverse = step === "shared" ? isShared && step : this.take(step);
      if (!inverse) continue;
      back.push(inverse);
      return !isShared;
    }
    return true;
  }

  private add(step: Step): void {
    if (this.steps.undo.push(step) > MOST_STEPS) this.steps.undo.shift();
    this.steps.redo = [];
    this.shared.publish();
  }
}
