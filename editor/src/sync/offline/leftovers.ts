/** Sends what closed tabs left unsaved, without the documents being opened again. */

import { api } from "../../api/api";
import { type DocumentInfo, mayWrite } from "../../api/types";
import { Store } from "../../state/store";
import { type CopyStore, copyKey } from "./copyStore";
import { isGone } from "./documentInfo";
import { openTabs } from "./openTabs";

const FIRST_LOOK_MS = 500;
const LOOK_MS = 10_000;

/** Why unsaved text cannot be sent. */
export type Obstacle = "no_access" | "no_longer_writer" | "other_epoch" | "refused";

export interface Stranded {
  info: DocumentInfo;
  obstacle: Obstacle;
}

export class Leftovers {
  readonly stranded = new Store<Stranded[]>([]);
  /** The ids of the documents that have something unsaved in this browser. */
  readonly unsaved = new Store<string[]>([]);
  private sweeping = Promise.resolve();
  private timer: number | undefined;
  private readonly life = new AbortController();

  constructor(private readonly copyStore: CopyStore) {
    this.timer = setTimeout(this.sweep, FIRST_LOOK_MS);
    addEventListener("online", this.sweep, { signal: this.life.signal });
  }

  readonly sweep = (): Promise<void> => {
    clearTimeout(this.timer);
    this.sweeping = this.sweeping.then(async () => {
      if (this.life.signal.aborted) return;
      await this.sendAll().catch((error) => console.warn("Some text is not sent yet.", error));
      clearTimeout(this.timer);
      this.timer = setTimeout(this.sweep, LOOK_MS);
    });
    return this.sweeping;
  };

  async discard(info: DocumentInfo): Promise<void> {
    await this.copyStore.remove(info, "anyway");
    this.stranded.set(this.stranded.get().filter((each) => copyKey(each.info) !== copyKey(info)));
    await this.findLeft();
  }

  stop(): void {
    this.life.abort();
  }

  private async findLeft(): Promise<DocumentInfo[]> {
    const unsaved = await this.copyStore.unsaved();
    const [open, copies] = unsaved.length ? [await openTabs(), await this.copyStore.copies()] : [];
    const tabsOf = (info: DocumentInfo) => unsaved.filter(({ copy }) => copy === copyKey(info));
    const infos = copies?.map(({ info }) => info).filter((info) => tabsOf(info).length > 0) ?? [];
    if (infos.length + this.unsaved.get().length > 0) this.unsaved.set(infos.map(({ id }) => id));
    return infos.filter((info) => tabsOf(info).some(({ tab }) => !open?.has(tab)));
  }

  private async sendAll(): Promise<void> {
    const left = await this.findLeft();
    if (left.length === 0 && this.stranded.get().length === 0) return;
    if ((await api.session()).id !== this.copyStore.accountId) return;
    const stranded: Stranded[] = [];
    for (const info of left) {
      const obstacle = await this.send(info);
      if (obstacle) stranded.push({ info, obstacle });
    }
    this.stranded.set(stranded);
    await this.findLeft();
  }

  private async send(kept: DocumentInfo): Promise<Obstacle | null> {
    const info = await api.document(kept.id).catch((error: unknown) => {
      if (!isGone(error)) throw error;
    });
    if (!info) return "no_access";
    if (info.epoch !== kept.epoch) return "other_epoch";
    if (!mayWrite(info.role)) return "no_longer_writer";
    const earlier = this.stranded.get().find((each) => copyKey(each.info) === copyKey(kept));
    if (earlier?.obstacle === "refused") return "refused";
    return (await import("./delivery")).deliver(this.copyStore, { ...info, title: kept.title });
  }
}
