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
  /** It was stopped, so some files were not read. */
  isCancelled: boolean;
}

const isMissing = (error: unknown) => error instanceof Problem && error.status === 404;
const wasCancelled = (error: unknown) =>
  error instanceof Problem && error.cause?.key === "job_cancelled";

export class ImportJob {
  private readonly id = newJobId();
  private progress: Progress = { sent: 0, read: null, isCutOff: false };
  private isStopping = false;

  constructor(private readonly onProgress: (progress: Progress) => void) {}

  /** Resolves to what was imported. Throws a Problem if the server refused or never got it. */
  async run(files: PickedFile[], place: Place): Promise<Ending> {
    this.tell({});
    const polling = setInterval(() => this.progress.sent === 1 && this.poll(), POLL_MS);
    let failure: unknown;
    try {
      const outcome = await imports.send(files, place, this.id, (sent) => this.tell({ sent }));
      return { ...outcome, isCancelled: false };
    } catch (error) {
      failure = error;
    } finally {
      clearInterval(polling);
    }
    const mayGoOn = isOutOfReach(failure) && this.progress.sent === 1;
    if (!mayGoOn && !wasCancelled(failure)) throw failure;
    return this.follow(failure);
  }

  /** Has the job cancelled as soon as the server knows it. What it has imported stays. */
  stop(): void {
    this.isStopping = true;
  }

  private tell(change: Partial<Progress>): void {
    this.progress = { ...this.progress, ...change };
    this.onProgress(this.progress);
  }

  /** Reports the job's progress. Resolves to the job, or to why it could not be had. */
  private async poll(): Promise<Job | Problem> {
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

  /** Waits for a job whose request has failed. Sending the files again would double them. */
  private async follow(failure: unknown): Promise<Ending> {
    for (;;) {
      const job = await this.poll();
      if (job instanceof Problem) {
        if (isMissing(job) || this.isStopping) throw failure;
        if (!isOutOfReach(job)) throw job;
      } else if (job.error) {
        throw Problem.of(job.error);
      } else if (job.finished_at) {
        return { ...(await imports.outcome(this.id)), isCancelled: job.status === "cancelled" };
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}
