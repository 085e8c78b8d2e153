import { colourScheme } from "../../ui/theme";
import { words } from "../words";
import { element } from "./element";

export type Draw = (source: string) => Promise<HTMLElement>;

export const drawFormula =
  (displayMode: boolean): Draw =>
  async (latex) =>
    (await import("./typeset")).typeset(latex, displayMode);

let diagrams = 0;

/** As an image, whatever the diagram's text says can neither run nor fetch anything. */
const drawDiagram: Draw = async (source) => {
  const { default: mermaid } = await import("mermaid");
  const config = { theme: colourScheme.get() === "dark" ? "dark" : "default" } as const;
  const { svg, width } = await mermaid.render(`diagram-${++diagrams}`, source, { config });
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return element("img", { src, alt: words().nodes.diagram, width: String(Math.ceil(width)) });
};

const DRAWN = new Map([
  ["mermaid", drawDiagram],
  ["math", drawFormula(true)],
]);

/** Says how code in this language is drawn, if it is. */
export const drawingOf = (language: string | null | undefined) =>
  DRAWN.get(language?.toLowerCase() ?? "");

const TYPING_PAUSE_MS = 200;

/** The drawing of some source text, or the reason why there is none. */
export class Preview {
  readonly dom = element("span", { class: "preview", contenteditable: "false" });
  private source: string | null = null;
  private drawing: HTMLElement | null = null;
  private timer: number | undefined;

  constructor(private readonly draw: Draw) {}

  show(source: string): this {
    if (source === this.source) return this;
    const isFirst = this.source === null;
    this.source = source;
    this.dom.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.redraw(source), isFirst ? 0 : TYPING_PAUSE_MS);
    return this;
  }

  private async redraw(source: string): Promise<void> {
    const [outcome] = await Promise.allSettled([source.trim() ? this.draw(source) : null]);
    if (source !== this.source) return;
    if (outcome.status === "fulfilled") this.drawing = outcome.value;
    // Half-typed source keeps the last drawing in view, so that the page does not jump.
    const reason = outcome.status === "rejected" && failure(outcome.reason, source);
    const parts = [reason, this.drawing].filter((part) => part instanceof HTMLElement);
    this.dom.replaceChildren(...(parts.length > 0 ? parts : ["…"]));
    this.dom.ariaBusy = null;
  }
}

/** What Mermaid and KaTeX add to their errors. */
interface Fault extends Error {
  shortMessage?: string;
  rawMessage?: string;
  offset?: number;
  position?: number;
}

/** Gives the cause, and the line where it lies. */
function failure(fault: Fault, source: string): HTMLElement {
  const title = element("b", {}, words().nodes.previewFailed);
  const cause = element("small", {}, fault.shortMessage ?? fault.rawMessage ?? fault.message);
  const made = element("span", { class: "preview-failure" }, title, " ", cause);
  const at = fault.offset ?? fault.position;
  if (at === undefined) return made;
  const lines = source.trimEnd().split("\n");
  const number = Math.min(source.slice(0, at).split("\n").length, lines.length);
  if (lines.length > 1) title.append(` (${words().code.line(number)})`);
  cause.before(element("code", {}, (lines[number - 1] ?? "").trim().slice(0, 200)), " ");
  return made;
}
