/**
 * Colours code with the browser's highlights, which change nothing in the page's elements.
 * A block is lexed only while it is near the screen, and again only if its text has changed.
 */

import type { Token } from "./lexing";

export class Colouring {
  private readonly watcher: IntersectionObserver;
  private lex: ((code: string) => Token[]) | undefined;
  private lexed: { code: string; tokens: Token[] } | undefined;
  private painted: [Highlight, StaticRange][] = [];
  private isNear = false;

  constructor(
    private readonly code: HTMLElement,
    private readonly language: string,
  ) {
    this.watcher = new IntersectionObserver((entries) => {
      this.isNear = entries.at(-1)?.isIntersecting ?? false;
      if (this.isNear && !this.lex) this.load().catch(this.warn);
      else this.paint();
    }, NEAR);
    this.watcher.observe(code);
  }

  /** The editor is about to change the text, or the elements around it. */
  refresh(): void {
    if (this.isNear) queueMicrotask(() => this.paint());
  }

  destroy(): void {
    this.watcher.disconnect();
    this.isNear = false;
    this.paint();
  }

  private readonly warn = (error: unknown) => console.warn("This code has no colours.", error);

  private async load(): Promise<void> {
    this.lex = await (await import("./lexing")).lexerFor(this.language);
    this.paint();
  }

  private paint(): void {
    for (const [highlight, range] of this.painted.splice(0)) highlight.delete(range);
    if (!this.isNear || !this.lex) return;
    const texts = textsIn(this.code);
    const code = texts.map((text) => text.data).join("");
    if (this.lexed?.code !== code) this.lexed = { code, tokens: this.lex(code) };
    let index = 0;
    let start = 0;
    const place = (offset: number): [Text, number] => {
      while (offset > start + (texts[index] as Text).length)
        start += (texts[index++] as Text).length;
      return [texts[index] as Text, offset - start];
    };
    for (const { from, to, role } of this.lexed.tokens) {
      const [startContainer, startOffset] = place(from);
      const [endContainer, endOffset] = place(to);
      const range = new StaticRange({ startContainer, startOffset, endContainer, endOffset });
      const highlight = CSS.highlights.get(`code-${role}`) ?? new Highlight();
      CSS.highlights.set(`code-${role}`, highlight.add(range));
      this.painted.push([highlight, range]);
    }
  }
}

const NEAR = { scrollMargin: "100%" } as IntersectionObserverInit;

/** Lists the text nodes, without what is only drawn among them, such as a proposal. */
function textsIn(node: Node): Text[] {
  if (node instanceof Text) return [node];
  if (node instanceof Element && node.matches(".ProseMirror-widget")) return [];
  return [...node.childNodes].flatMap(textsIn);
}
