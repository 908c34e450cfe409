export type { components, operations, paths } from "./api";
export { Stockroute, type ClientOptions, type FollowOptions } from "./client";
export { isProblem, ProblemError, UnsettledError, type Problem, type ProblemCode } from "./errors";
export type { Answer, Reply, RequestOptions, Schemas } from "./routes";
export type { EventPage, StockrouteEvent } from "./events";
export { verifyWebhook, WebhookVerificationError } from "./webhooks";
