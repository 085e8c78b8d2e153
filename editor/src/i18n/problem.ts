/** Failures and warnings as codes, which `explain.ts` puts into the reader's words. */

/** What a sentence of the server says, as data. */
export interface Cause {
  key: string;
  parameters: Record<string, Parameter>;
}

export type Parameter = string | number | Cause | (string | Cause)[];

export interface Failure {
  code: string;
  detail: string;
  cause?: Cause | null;
}

export interface Warning {
  code: string;
  message: string;
  cause?: Cause | null;
}

/** A failure with a code that the catalogues can translate. */
export class Problem extends Error implements Failure {
  constructor(
    readonly code: string,
    readonly detail: string = "",
    readonly status: number = 0,
    /** The id of the account that `account_disabled` is about. */
    readonly account: string | null = null,
    override readonly cause: Cause | null = null,
    /** The id of the document that `run_conflict` is about. */
    readonly documentId: string | null = null,
  ) {
    super(detail || code);
  }

  static of(
    failure: Failure & { document_id?: string },
    status = 0,
    account: string | null = null,
  ): Problem {
    const { code, detail, cause, document_id } = failure;
    return new Problem(code, detail, status, account, cause, document_id);
  }
}
