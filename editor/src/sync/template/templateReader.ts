import { type AppliedTemplate, templateApi } from "../../api/templates";
import { language } from "../../i18n/language";
import { Store } from "../../state/store";
import { frontMatterOf, sampleOf } from "../fragmentText";
import type { Provider } from "../provider";

/** While people type, the front matter and the amount of text are looked at this often. */
const GLANCE_MS = 700;
const RETRY_MS = 2000;
const PATIENCE_MS = 10_000;
const SAMPLE_CHARACTERS = 3000;

/** Follows the front matter, and holds the look that the server reads in it. */
export class TemplateReader {
  /** Null until the server has answered once in this browser. */
  readonly look = new Store<AppliedTemplate | null>(null);
  /** The first answer, or the first failure, has come: the page may be shown. */
  readonly ready = new Store(false);
  private asked: { question: string; frontMatter: string; answer: Promise<void> } | null = null;
  private timer: number | undefined;
  private readonly endings: (() => void)[];
  private ended = false;

  constructor(private readonly provider: Provider) {
    const { doc, copy, status } = provider;
    doc.on("update", this.onUpdate);
    const start = () => !this.ready.get() && status.get().loaded && this.readIn(0);
    start();
    this.look.set(copy.look);
    this.ready.set(copy.look !== null && status.get().loaded);
    this.endings = [
      status.subscribe(start),
      language.subscribe(() => this.readIn(0)),
      this.look.subscribe(() => copy.note({ look: this.look.get() })),
    ];
  }

  /** Resolves once `look` is that of the front matter as it now stands. */
  async read(): Promise<void> {
    const { fragment } = this.provider;
    const frontMatter = frontMatterOf(fragment);
    const sample = sampleOf(fragment, SAMPLE_CHARACTERS);
    // The text only serves to guess the language: it counts each time that it has grown fourfold.
    const amount = Math.floor(Math.log2(1 + sample.length / 20) / 2);
    const question = JSON.stringify([frontMatter, amount, language.get()]);
    if (this.asked?.question !== question) {
      const answer = this.ask(question, frontMatter, amount > 0 ? sample : "");
      this.asked = { question, frontMatter, answer };
    }
    const { asked } = this;
    await asked.answer;
    if (this.asked !== asked) await this.read();
  }

  destroy(): void {
    this.ended = true;
    clearTimeout(this.timer);
    for (const end of this.endings) end();
  }

  private async ask(question: string, front_matter: string, sample: string): Promise<void> {
    try {
      const given = { front_matter, sample, language: language.get() };
      const look = await templateApi.read(given, AbortSignal.timeout(PATIENCE_MS));
      // With no front matter, the next one is likely a template's: its YAML must not flash by.
      const plain = look.plain || front_matter === "";
      if (this.asked?.question === question) this.look.set({ ...look, plain });
    } catch (error) {
      if (this.asked?.question !== question) return;
      this.asked = null;
      this.readIn(RETRY_MS);
      throw error;
    } finally {
      this.ready.set(true);
    }
  }

  private readIn(delay: number): void {
    clearTimeout(this.timer);
    if (this.ended) return;
    // The page says when it is offline, and keeps its look meanwhile.
    const warn = (error: unknown) => console.warn("The document's look is not known.", error);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.read().catch(warn);
    }, delay);
  }

  private readonly onUpdate = (_update: Uint8Array, origin: unknown) => {
    const { fragment, history, status } = this.provider;
    if (!status.get().loaded) return;
    const isEdit = origin === history || origin === history.manager || this.provider.arrivingEdit;
    const isUrgent = isEdit && frontMatterOf(fragment) !== this.asked?.frontMatter;
    if (isUrgent) this.readIn(0);
    else if (this.timer === undefined) this.readIn(GLANCE_MS);
  };
}
