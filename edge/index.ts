export { type AppOptions, createApp } from "./app.ts";
export type { Bindings, RegradeMessage } from "./bindings.ts";
export { createRegradeConsumer } from "./services/regrade.ts";
