import { api } from "../../../api/api";
import type { Warning } from "../../../i18n/problem";
import { Store } from "../../../state/store";
import type { Provider } from "../../../sync/provider";
import { openPdf, type Pdf, PdfWorker } from "../../../ui/pdf/openPdf";

const TYPING_PAUSE_MS = 800;
const EDIT_PAUSE_MS = 100;

interface Printed {
  pdf: Pdf;
  /** Of a page's width to its height. */
  ratio: number;
  warnings: Warning[];
}

interface State {
  /** The last that succeeded. */
  printed: Printed | null;
  error: unknown;
  busy: boolean;
}

/** The document's real PDF export, made again after each change, one request at a time. */
export class LivePdf {
  readonly state = new Store<State>({ printed: null, error: null, busy: true });
  private worker: PdfWorker | null = null;
  private isStale = true;
  private isPrinting = false;
  private isSeen = false;
  private timer: number | undefined;

  constructor(
    private readonly documentId: string,
    private readonly provider: Provider,
  ) {}

  /** Follows the document until the returned function is called. */
  open(): () => void {
    const { doc, status, history } = this.provider;
    const onUpdate = (_update: Uint8Array, origin: unknown) => {
      this.isStale = true;
      this.printIn(origin === history ? EDIT_PAUSE_MS : TYPING_PAUSE_MS);
    };
    doc.on("update", onUpdate);
    const unsubscribe = status.subscribe(() => {
      if (status.get().save === "saved" && this.state.get().error) this.retry();
    });
    return () => {
      doc.off("update", onUpdate);
      unsubscribe();
      this.setSeen(false);
      this.worker?.destroy();
    };
  }

  /** Says whether the preview is in view. Nothing is printed while nobody can see it. */
  setSeen(isSeen: boolean): void {
    this.isSeen = isSeen;
    this.printIn(0);
  }

  readonly retry = (): void => {
    this.isStale = true;
    this.printIn(TYPING_PAUSE_MS);
  };

  private printIn(delay: number): void {
    clearTimeout(this.timer);
    if (!this.isStale || !this.isSeen) return;
    this.set({ busy: true });
    this.timer = setTimeout(() => this.print(), delay);
  }

  private async print(): Promise<void> {
    if (this.isPrinting) return;
    this.isPrinting = true;
    try {
      this.isStale = false;
      await this.provider.whenSynced();
      const { file, warnings } = await api.exportDocument(this.documentId, "pdf");
      const data = await file.arrayBuffer();
      this.isStale ||= !this.isSeen;
      if (!this.isSeen) return;
      this.worker ??= new PdfWorker();
      this.set({ printed: { ...(await openPdf(data, this.worker)), warnings }, error: null });
    } catch (error) {
      this.set({ error });
    } finally {
      this.isPrinting = false;
      this.set({ busy: this.isStale });
      this.printIn(EDIT_PAUSE_MS);
    }
  }

  private set(fields: Partial<State>): void {
    this.state.set({ ...this.state.get(), ...fields });
  }
}
