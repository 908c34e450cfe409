import type { Schemas } from "./routes";

export type ProblemCode = Schemas["Code"];

/** What always comes with a code. */
interface Details {
  insufficient_stock: { shortages: Schemas["Shortage"][] };
  count_conflict: { cells: Schemas["Cell"][] };
}

type DetailsOf<Code> = Code extends keyof Details ? Details[Code] : unknown;

export type Problem<Code extends ProblemCode = ProblemCode> = Schemas["Problem"] & { code: Code } & DetailsOf<Code>;

/** Stockroute refused the request, and did nothing. */
export class ProblemError<Code extends ProblemCode = ProblemCode> extends Error {
  override readonly name = "ProblemError";

  constructor(
    readonly problem: Problem<Code>,
    /** Finds the request in Stockroute's log. */
    readonly requestId?: string,
  ) {
    super(problem.detail);
  }
}

/** The request may have acted. To find out, send it again with the same `idempotencyKey`. */
export class UnsettledError extends Error {
  override readonly name = "UnsettledError";

  constructor(
    message: string,
    readonly idempotencyKey: string | undefined,
    cause: unknown,
  ) {
    super(message, { cause });
  }
}

/** Whether an error is a refusal: with one of these codes, if any are given. */
export function isProblem<Code extends ProblemCode>(error: unknown, ...codes: Code[]): error is ProblemError<Code> {
  return error instanceof ProblemError && (codes.length === 0 || codes.includes((error.problem as Problem<Code>).code));
}
