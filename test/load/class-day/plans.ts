// From Cloudflare's pricing pages for Workers, D1 and Queues. The free plan's are by the day, the paid one's by the month.
export const BASE_DOLLARS = 5;

export const STORAGE = { freeGb: 0.5, includedGb: 5, mostGb: 10, dollarsPerGb: 0.75 };

export const METERS = [
  { key: "requests", name: "Requests", free: 100_000, included: 10e6, dollarsPerMillion: 0.3 },
  { key: "cpuMs", name: "CPU time in ms", included: 30e6, dollarsPerMillion: 0.02 },
  { key: "read", name: "Rows read", free: 5e6, included: 25e9, dollarsPerMillion: 0.001 },
  { key: "written", name: "Rows written", free: 100_000, included: 50e6, dollarsPerMillion: 1 },
  { key: "queueOperations", name: "Queue operations", free: 10_000, included: 1e6, dollarsPerMillion: 0.4 },
];
