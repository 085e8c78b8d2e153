import { isOutOfReach } from "./request";

const RETRY_MS = 5000;

/** Keeps a list current: one request at a time, and one more if news came meanwhile. */
export class Refreshing {
  private running: Promise<void> | null = null;
  private isStale = false;
  private isStopped = false;
  private timer: number | undefined;

  constructor(
    private readonly load: () => Promise<void>,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** Resolves once a load that began after this call has ended, well or not. */
  readonly now = (): Promise<void> => {
    this.isStale = true;
    this.running ??= Promise.resolve().then(() => this.run());
    return this.running;
  };

  after(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.now, delay);
  }

  /** Loads now and at each change of these stores, until the returned function is called. */
  follow(...news: { subscribe(listener: () => void): () => void }[]): () => void {
    const endings = news.map((each) => each.subscribe(this.now));
    this.isStopped = false;
    void this.now();
    return () => {
      this.isStopped = true;
      clearTimeout(this.timer);
      for (const end of endings) end();
    };
  }

  private async run(): Promise<void> {
    while (this.isStale && !this.isStopped) {
      this.isStale = false;
      clearTimeout(this.timer);
      await this.load().catch((error: unknown) => {
        this.failed(error);
        if (isOutOfReach(error)) this.after(RETRY_MS);
      });
    }
    this.running = null;
  }
}
