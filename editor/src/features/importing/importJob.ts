/** Sends files to be imported, and follows the server's job to its end, whatever the connection. */

import { type ImportOutcome, imports } from "../../api/imports";
import { type Job, jobs, newJobId } from "../../api/jobs";
import { isOutOfReach, type PickedFile } from "../../api/request";
import type { Place } from "../../api/types";
import { Problem } from "../../i18n/problem";

const POLL_MS = 1000;

export interface Progress {
  /** How much of the upload has gone, from 0 to 1. */
  sent: number;
  /** The files that the server has read, once it has counted them. */
  read: { done: number; total: number } | null;
  /** The server has the files, and cannot be reached for now. */
  isCutOff: boolean;
}

export interface Ending extends ImportOutcome {
  /** It was stopped, or it failed part of the way, so some files were not read. */
  isCutShort: boolean;
}

const NOTHING: Ending = { documents: [], failures: [], warnings: [], isCutShort: false };

const isMissing = (error: unknown) => error instanceof Problem && error.status === 404;

export class ImportJob {
  private progress: Progress = { sent: 0, read: null, isCutOff: false };
  private isStopping = false;
  private isAbandoned = false;

  constructor(
    private readonly onProgress: (progress: Progress) => void,
    private readonly id = newJobId(),
  ) {}

  /** Resolves to what was imported. Throws a Problem if nothing was, unless it was stopped. */
  async run(files: PickedFile[], place: Place): Promise<Ending> {
    this.tell({});
    const polling = setInterval(() => this.progress.sent === 1 && this.poll(), POLL_MS);
    let failure: unknown;
    try {
      const outcome = await imports.send(files, place, this.id, (sent) => this.tell({ sent }));
      return { ...outcome, isCutShort: false };
    } catch (error) {
      failure = error;
    } finally {
      clearInterval(polling);
    }
    if (this.progress.sent < 1) throw failure;
    // The job may go on, or have kept some documents. Sending the files again would double them.
    const ending = await this.follow().catch((error: unknown) => {
      throw isMissing(error) ? failure : error;
    });
    const isRefused = ending.documents.length === 0 && !ending.isCutShort;
    if (isRefused && !isOutOfReach(failure)) throw failure;
    return ending;
  }

  /** Waits for a job that the server has, however long it is out of reach. */
  async follow(): Promise<Ending> {
    this.tell({ sent: 1 });
    while (!this.isAbandoned) {
      const job = await this.poll();
      if (job instanceof Problem && !isOutOfReach(job)) throw job;
      if (job && !(job instanceof Problem) && job.finished_at) return this.ending(job);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    return NOTHING;
  }

  /** Has the job cancelled as soon as the server can be told. What it has imported stays. */
  stop(): void {
    this.isStopping = true;
  }

  /** Asks nothing more about the job, which goes on. */
  abandon(): void {
    this.isAbandoned = true;
  }

  private tell(change: Partial<Progress>): void {
    this.progress = { ...this.progress, ...change };
    if (!this.isAbandoned) this.onProgress(this.progress);
  }

  /** Reports the job's progress. Resolves to the job, or to why it could not be had. */
  private async poll(): Promise<Job | Problem | null> {
    if (this.isAbandoned) return null;
    try {
      const job = await (this.isStopping ? jobs.cancel(this.id) : jobs.get(this.id));
      const { done, total } = job.progress;
      this.tell({ read: total ? { done, total } : null, isCutOff: false });
      return job;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.tell({ isCutOff: isOutOfReach(error) });
      return error;
    }
  }

  private async ending({ status, error }: Job): Promise<Ending> {
    const outcome = await imports.outcome(this.id);
    if (error && outcome.documents.length === 0) throw Problem.of(error);
    return { ...outcome, isCutShort: status === "cancelled" || error !== null };
  }
}
