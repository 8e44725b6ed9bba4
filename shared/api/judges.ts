import * as z from "zod";

const RemoteJudgeStatus = z.object({
  model: z.string(),
  host: z.string().meta({ description: "Where answers are sent." }),
  dailyCalls: z.int().meta({ description: "The most calls in a day, by UTC." }),
  today: z.object({
    calls: z.int(),
    failures: z.int(),
    inputTokens: z.int(),
    outputTokens: z.int(),
    lastFailure: z.string().nullable(),
  }),
  pausedUntil: z.iso.datetime().nullable().meta({ description: "Set while the endpoint has asked for a pause." }),
});
export type RemoteJudgeStatus = z.output<typeof RemoteJudgeStatus>;

export const Judges = z
  .object({
    local: z.boolean().meta({ description: "Whether this deployment has the local judge." }),
    remote: RemoteJudgeStatus.nullable().meta({ description: "Null where none is set up." }),
  })
  .meta({ id: "Judges" });
export type Judges = z.output<typeof Judges>;
