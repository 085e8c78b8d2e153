/** Failures and warnings as codes, which `explain.ts` puts into the reader's words. */

export interface Failure {
  code: string;
  detail: string;
}

export interface Warning {
  code: string;
  message: string;
  /** Which one it is about, in a download of several. */
  document?: string;
}

/** A failure with a code that the catalogues can translate. */
export class Problem extends Error implements Failure {
  constructor(
    readonly code: string,
    readonly detail: string = "",
    readonly status: number = 0,
    /** The id of the account that `account_disabled` is about. */
    readonly account: string | null = null,
  ) {
    super(detail || code);
  }
}
