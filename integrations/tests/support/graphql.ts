import { mergeConfig } from "@vendure/core";
import { SimpleGraphQLClient, testConfig } from "@vendure/testing";
import { parse } from "graphql";

export const ERROR = "... on ErrorResult { errorCode message }";
export const TRANSITION_ERROR = "... on OrderStateTransitionError { transitionError }";

/** One session with one of Vendure's APIs. */
export class Session {
  protected readonly client: SimpleGraphQLClient;

  constructor(url: string) {
    this.client = new SimpleGraphQLClient(mergeConfig(testConfig, {}), url);
  }

  /** Answers the operation's one field. An `ErrorResult` is thrown, as any other error is. */
  async ask<T = { id: string }>(operation: string, variables: object = {}): Promise<T> {
    const [result] = Object.values(await this.client.query<Record<string, unknown>>(parse(operation), variables));
    const { errorCode, message, transitionError } = (result ?? {}) as Record<string, string | undefined>;
    if (errorCode) throw new Error(`${errorCode}: ${transitionError ?? message ?? ""}`);
    return result as T;
  }

  /** Calls a mutation that takes one `input`. */
  mutate<T = { id: string }>(name: string, type: string, input: unknown, fields = "id"): Promise<T> {
    return this.ask<T>(`mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} } }`, { input });
  }
}
