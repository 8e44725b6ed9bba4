import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { Caller } from "../shared/api/keys.ts";
import type { PlatformLimit } from "../shared/api/problem.ts";
import type { RemoteSettings } from "../shared/grader/judge/remote/endpoint.ts";

// Cloudflare's types fill these in. Without them, as in Node, a program that imports the app must still compile.
declare global {
  interface D1Database {}
  interface RateLimit {}
  interface Queue<Body> {}
  interface MessageBatch<Body> {}
}

export interface RegradeMessage {
  /** Names one run over one question's answers. How far it has come is in the database. */
  job: string;
  /** Whether the run is the judges', over a quiz's answers that await them. */
  isJudging?: boolean;
  /** Whether the run sends scores to an LTI platform. */
  isScoring?: boolean;
}

/** All are optional: stateless grading needs only the key, or `OPEN_GRADING`. */
export interface Bindings extends RemoteSettings {
  EARTHMARK_API_KEY?: string | undefined;
  /** Signs students' tokens. */
  EARTHMARK_TOKEN_SECRET?: string | undefined;
  /** If true, the two grading routes need no key. */
  OPEN_GRADING?: string | boolean | undefined;
  /** The origins whose pages may call the service, separated by commas. */
  ALLOWED_ORIGINS?: string | undefined;
  DB?: D1Database;
  REGRADE_QUEUE?: Queue<RegradeMessage>;
  ADDRESS_LIMIT?: RateLimit;
  STUDENT_LIMIT?: RateLimit;
}

export interface AppEnv {
  Bindings: Bindings;
  Variables: { caller: Caller; requestId: string; limit?: PlatformLimit };
}

export type App = OpenAPIHono<AppEnv>;
export type AppContext = Context<AppEnv>;
