import { api } from "../../api/api";
import type { Edit, EditAction, EditStatus } from "../../api/types";
import { type EditorContext, oncePer } from "../../core/context";
import { Store } from "../../state/store";
import { numbersWith, stepCovers, stepEdit } from "../../sync/editSteps";
import type { EditNews } from "../../sync/news";
import type { Provider } from "../../sync/provider";

/** The first of these that any change has is the edit's status, as on the server. */
const PRECEDENCE: EditStatus[] = ["proposed", "applied", "undone", "rejected"];

/** The edits of a thread as they now stand, whoever or whatever key last moved them. */
export class Edits {
  readonly known = new Store<Record<string, Edit>>({});
  /** Per edit, how often it has been heard of, so that a late answer overwrites nothing. */
  private readonly moves = new Map<string, number>();

  constructor(private readonly provider: Provider) {}

  /** Follows the socket until the returned function is called. */
  listen(): () => void {
    return this.provider.news.edits.subscribe(() => this.hear(this.provider.news.edits.get()));
  }

  /** Takes note of an edit from the thread. What the socket has told since is newer. */
  learn(edit: Edit): void {
    if (edit.id in this.known.get()) return;
    this.put(edit);
    if (this.moves.has(edit.id)) this.refresh(edit.id);
  }

  /** Takes an edit as it now stands, after a time offline in which news was missed. */
  catchUp(edit: Edit): void {
    this.put(edit);
    this.provider.history.agreeWith(edit);
  }

  settle(id: string, action: EditAction, only?: number[]): Promise<void> {
    return this.settleBy(id, action, (tab) => api.settleEdit(id, action, { tab, only }));
  }

  /** Settles an edit by a request that may move others too, and keeps Ctrl+Z in step with it. */
  async settleBy(id: string, action: EditAction | "reopen", send: (tab: string) => Promise<Edit>) {
    const { history, tab } = this.provider;
    await this.provider.whenSaved();
    const before = numbersWith(this.known.get()[id], "applied");
    const claim = history.awaitEdit();
    const edit = await send(tab);
    this.count(id);
    this.put(edit);
    if (action === "undo") history.agreeWith(edit);
    if (action === "accept" && numbersWith(edit, "applied").length > before.length) claim(id);
  }

  private hear(news: EditNews | null): void {
    if (!news) return;
    const id = stepEdit(news.step);
    const edit = this.known.get()[id];
    this.count(id);
    if (edit && news.travelled) this.put(afterTravel(edit, news.step, news.travelled));
    else if (edit) this.refresh(id);
  }

  private refresh(id: string): void {
    const asked = this.moves.get(id);
    this.provider
      .whenSaved()
      .then(() => api.edit(id))
      .then((edit) => asked === this.moves.get(id) && this.put(edit))
      // The page says that it is offline, and catches up on its return.
      .catch((error: unknown) => console.warn("An edit's status is not known.", error));
  }

  private count(id: string): void {
    this.moves.set(id, (this.moves.get(id) ?? 0) + 1);
  }

  private put(edit: Edit): void {
    this.known.set({ ...this.known.get(), [edit.id]: edit });
  }
}

/** Gives the edit as Ctrl+Z or redo has left it here, which shows at once and offline too. */
function afterTravel(edit: Edit, step: string, status: EditStatus): Edit {
  const changes = edit.changes.map((change, number) => {
    const hasMoved = stepCovers(step, number) && ["applied", "undone"].includes(change.status);
    return hasMoved ? { ...change, status } : change;
  });
  const overall = PRECEDENCE.find((each) => changes.some((change) => change.status === each));
  return { ...edit, changes, status: overall ?? status };
}

export const editsOf = oncePer(({ provider }: EditorContext) => new Edits(provider));
