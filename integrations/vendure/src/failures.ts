import { isProblem, type ProblemError } from "@stockroute/client";

/** Whether Stockroute refused what was asked. A bad key says nothing about that, so it counts as an outage. */
export function isRefusal(error: unknown): error is ProblemError {
  return isProblem(error) && !["unauthenticated", "forbidden"].includes(error.problem.code);
}

/** For `catch`: turns a 404 into `undefined`. */
export function unlessMissing(error: unknown): undefined {
  if (!isProblem(error, "not_found")) throw error;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
