import { mean, sigmoid, sum } from "../../numbers.ts";
import { type Files, parseManifest, type Stored, verifyChecksums } from "../../runtime/checksums.ts";
import { type JudgeManifest, judgeManifestSchema } from "../../runtime/judge-manifest.ts";
import { PIECES_FILE, SentencePieces, vocabularySchema } from "../../runtime/sentence-pieces.ts";
import type { Hearing, Judge, JudgeVerdict } from "./judge.ts";
import { windowsOf } from "./windows.ts";

/** A `JudgeNetwork`, or several on threads of their own. */
export interface MeritSource {
  merits(sequences: readonly (readonly number[])[]): Promise<number[]>;
  release(): Promise<void>;
}

/** The local judge before it is needed: its manifest is read, and nothing else. */
export interface LocalJudgeSource {
  manifest: JudgeManifest;
  /** Undefined if it cannot be loaded. */
  open(): Promise<Judge | undefined>;
  release(): Promise<void>;
}

/** Measured in workerd, with a quarter added. */
const MS_PER_TOKEN = { linear: 2, squared: 0.002 };
/** For one claim: a 500-word answer against a reference of 180. More would leave a request no time for the rest. */
const MOST_WINDOWS = 12;

const STORED: Stored = { place: "the local judge", cure: "Install Earthmark again." };

export function readJudgeManifest(bytes: Uint8Array | undefined): JudgeManifest {
  return parseManifest(bytes, judgeManifestSchema, STORED);
}

/** Throws if the manifest is damaged. Any other failure goes to `onFailure`, and leaves the grade to the first pass. */
export function localJudgeFrom(
  manifestBytes: Uint8Array | undefined,
  readFiles: () => Promise<Files>,
  openNetwork: (files: Files, layers: number) => Promise<MeritSource>,
  onFailure: (error: unknown) => void,
): LocalJudgeSource {
  const manifest = readJudgeManifest(manifestBytes);
  const load = async (): Promise<LocalJudge> => {
    const files = await readFiles();
    await verifyChecksums(files, manifest.checksums, STORED);
    const vocabulary = vocabularySchema.parse(JSON.parse(new TextDecoder().decode(files[PIECES_FILE])));
    const network = await openNetwork(files, manifest.layers);
    return new LocalJudge(manifest.weights, new SentencePieces(vocabulary), network, onFailure);
  };
  // In a worker, loading waits for nothing outside the isolate, so this promise is settled within the request that made it.
  let opened: Promise<LocalJudge | undefined> | undefined;
  return {
    manifest,
    open: () => (opened ??= load().catch((error: unknown) => void onFailure(error))),
    release: async () => (await opened)?.network.release(),
  };
}

/** Our own entailment model. Each part of a long claim counts alike, by the stretch of the answer that says it best. */
export class LocalJudge implements Judge {
  constructor(
    readonly version: string,
    private readonly pieces: SentencePieces,
    readonly network: MeritSource,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  cost(hearing: Hearing): number {
    const claims = this.windows(hearing).map((parts) => parts.flat());
    if (claims.some(({ length }) => length > MOST_WINDOWS)) return Infinity;
    return sum(claims.flat().map(({ length }) => MS_PER_TOKEN.linear * length + MS_PER_TOKEN.squared * length ** 2));
  }

  async judge(hearings: readonly Hearing[]): Promise<(JudgeVerdict | undefined)[]> {
    // [hearing][claim][part of the claim][stretch of the answer]
    const windows = hearings.map((hearing) => this.windows(hearing));
    const merits = await this.network.merits(windows.flat(3)).catch((error: unknown) => void this.onFailure(error));
    return windows.map(
      (claims) =>
        merits && {
          probabilities: claims.map((parts) =>
            sigmoid(mean(parts.map(({ length }) => Math.max(...merits.splice(0, length))))),
          ),
        },
    );
  }

  private windows({ question, answer, claims }: Hearing): number[][][][] {
    return claims.map((claim) => windowsOf(this.pieces, question, answer, claim));
  }
}
