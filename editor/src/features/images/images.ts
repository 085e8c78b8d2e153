/**
 * The images of an open document that are on their way to the server. A new image stands in the
 * text at once, under a provisional `src`: it is one undo step, and moves with everyone's typing.
 */

import { type EditorState, Plugin, PluginKey } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { type StoredImage, storing } from "../../api/images";
import { type OpenDocument, oncePer } from "../../core/context";
import { finder } from "../../core/schema/finder";
import { isA } from "../../core/schema/types";
import { Problem } from "../../i18n/problem";
import { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { guardLeaving } from "../../ui/router";
import { type Crop, cropped } from "./cropping";
import type { Origin, Transfer } from "./transfer";
import { keepUnsentImages } from "./unsentImages";
import { words } from "./words";

const AT_ONCE = 3;
const PROVISIONAL = /^uploading\/\w+\//;
const key = new PluginKey<Images>("images");

const imagesIn = finder((node) => isA(node, "image"));
export const imagesOf = (state: EditorState) => key.getState(state) as Images;
export const isProvisional = (src: string) => PROVISIONAL.test(src);
export const nameIn = (src: string) => src.replace(PROVISIONAL, "");

export class Images {
  /** By the `src` that the image has meanwhile. */
  readonly transfers = new Store<ReadonlyMap<string, Transfer>>(new Map());
  /** Goes up when an image that did not load may now do so. */
  readonly news = new Store(0);
  private readonly expected = new Map<string, { origin: Origin; crop: Crop | undefined }>();
  private readonly arrived = new Map<string, string>();
  private view: EditorView | undefined;

  readonly plugin = new Plugin({
    key,
    state: { init: () => this, apply: () => this },
    view: (view) => this.watch(view),
  });

  constructor(
    readonly documentId: string,
    readonly provider: Provider,
  ) {}

  /**
   * Gives the `src` for a new image. Nothing is sent until the text holds it, nor what `crop` cuts.
   */
  expect(origin: File | StoredImage, crop?: Crop): string {
    const name = origin instanceof File ? origin.name : origin.src;
    const keepsName = !(origin instanceof File) && this.placesOf(name).length === 0;
    const src = keepsName ? name : `uploading/${Math.random().toString(36).slice(2, 10)}/${name}`;
    this.expected.set(src, { origin, crop });
    return src;
  }

  /**
   * Notes that the page now shows this `src`, perhaps again after a redo or a colleague's change.
   */
  notice(src: string): void {
    const { origin, crop } = this.expected.get(src) ?? {};
    this.expected.delete(src);
    if (crop && origin instanceof File) {
      void cropped(origin, crop).then((part) => this.store(src, part));
    } else if (origin) this.store(src, origin);
    else if (this.arrived.has(src)) queueMicrotask(() => this.settle(src));
  }

  store(src: string, origin: Origin, replaces?: number): void {
    this.note(src, { origin, replaces, state: "waiting", progress: 0 });
    this.sendNext();
  }

  dismiss(src: string): void {
    this.note(src, null);
  }

  placesOf(src: string): number[] {
    const all = this.view ? imagesIn(this.view.state.doc) : [];
    return all.filter(([image]) => image.attrs.src === src).map(([, pos]) => pos);
  }

  private note(src: string, transfer: Transfer | null): void {
    const next = new Map(this.transfers.get());
    if (transfer) next.set(src, transfer);
    else next.delete(src);
    this.transfers.set(next);
  }

  private sendNext(): void {
    const all = [...this.transfers.get()];
    const next = all.find(([, { state }]) => state === "waiting");
    const busy = all.filter(([, { state }]) => state === "sending").length;
    if (next && busy < AT_ONCE && this.view) void this.send(...next);
  }

  private async send(src: string, transfer: Transfer): Promise<void> {
    const isCurrent = () => this.transfers.get().get(src)?.origin === transfer.origin;
    const tell = (news: Partial<Transfer>) =>
      isCurrent() && this.note(src, { ...transfer, ...news });
    tell({ state: "sending" });
    try {
      const stored = await this.request(transfer.origin, (progress) =>
        tell({ state: "sending", progress }),
      );
      if (isCurrent()) this.finish(src, stored, transfer.replaces);
    } catch (error) {
      tell({ state: "failed", error });
    }
    this.sendNext();
  }

  private request(origin: Origin, onProgress: (part: number) => void): Promise<string> {
    const id = this.documentId;
    if (origin instanceof File) return storing.upload(id, origin, onProgress);
    if (typeof origin === "string") return storing.fetch(id, origin);
    return storing.copy(id, origin).catch((error: unknown) => {
      // It was copied on another server, or by another account: it shows as missing.
      if (error instanceof Problem && error.status === 404) return origin.src;
      throw error;
    });
  }

  private finish(src: string, stored: string, replaces: number | undefined): void {
    if (isProvisional(src)) {
      this.arrived.set(src, stored);
      this.settle(src);
    } else if (stored !== src) {
      const places = this.placesOf(src);
      const chosen = replaces === undefined ? places : places.splice(replaces, 1);
      this.provider.history.asOneStep(() => this.rename(chosen, stored, true));
    }
    this.dismiss(src);
    // A copy may keep its `src`, and then nothing in the document tells the others.
    this.provider.awareness.setLocalStateField("imageStoredAt", Date.now());
  }

  private settle(src: string): void {
    this.rename(this.placesOf(src), this.arrived.get(src) as string, false);
  }

  private rename(places: number[], src: string, addToHistory: boolean): void {
    if (!this.view?.editable || places.length === 0) return;
    const { tr } = this.view.state;
    for (const pos of places) tr.setNodeAttribute(pos, "src", src);
    this.view.dispatch(tr.setMeta("addToHistory", addToHistory));
  }

  private isUnfinished(): boolean {
    return [...this.transfers.get()].some(
      ([src, { origin }]) => typeof origin !== "string" && this.placesOf(src).length > 0,
    );
  }

  private watch(view: EditorView) {
    this.view = view;
    const { awareness, status } = this.provider;
    let last = "";
    const onChange = () => {
      const times = [...awareness.getStates().values()].map((state) => state.imageStoredAt);
      const now = JSON.stringify([status.get().save === "offline", times.filter(Number.isFinite)]);
      if (last && now !== last) this.news.set(this.news.get() + 1);
      last = now;
    };
    const warn = (event: BeforeUnloadEvent) => this.isUnfinished() && event.preventDefault();
    const endings = [
      status.subscribe(onChange),
      keepUnsentImages(this),
      guardLeaving(async () => !this.isUnfinished() || confirm(words().images.leaveUnsent)),
    ];
    onChange();
    awareness.on("change", onChange);
    addEventListener("beforeunload", warn);
    return {
      destroy: () => {
        this.view = undefined;
        awareness.off("change", onChange);
        removeEventListener("beforeunload", warn);
        for (const end of endings) end();
      },
    };
  }
}

/** The images of one open document, which its editor and its node views share. */
export const documentImages = oncePer(
  ({ info, provider }: OpenDocument) => new Images(info.id, provider),
);
