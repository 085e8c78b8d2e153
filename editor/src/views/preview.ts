import { words } from "../i18n/language";
import { colourScheme } from "../shell/theme";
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

/** How code in this language is drawn, if it is. */
export const drawingOf = (language: string | null | undefined) =>
  DRAWN.get(language?.toLowerCase() ?? "");

const TYPING_PAUSE_MS = 200;

/** The drawing of some source text, or the reason why there is none. */
export class Preview {
  readonly dom = element("span", { class: "preview", contenteditable: "false" });
  private source: string | null = null;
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
    const drawing = source.trim() ? await this.draw(source).catch(failure) : "…";
    if (source !== this.source) return;
    this.dom.replaceChildren(drawing);
    this.dom.ariaBusy = null;
  }
}

function failure(error: Error): HTMLElement {
  const reason = element("small", {}, error.message);
  return element("span", { class: "preview-failure" }, words().nodes.previewFailed, " ", reason);
}
