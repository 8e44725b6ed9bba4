import type { PreparedText } from "../../language/words.ts";
import { logit } from "../../numbers.ts";
import type { JudgeManifest } from "../../runtime/judge-manifest.ts";
import type { Calibration } from "../../runtime/manifest.ts";
import { type Distribution, meanShare } from "../distribution.ts";
import type { Neighbourhood } from "../examples/marked-set.ts";
import { adjustToExamples } from "../examples/regression.ts";
import type { Unheard } from "../judge/docket.ts";
import { joinedConfidence, joinedMerit, type Reading, type Views, viewsOf } from "../judge/join.ts";
import type { ItemModels } from "../rubric/item-finder.ts";
import type { Strictness } from "../types.ts";
import { calibrated } from "./calibrate.ts";

/** What the local models make of an answer, in the light of the teacher's examples. */
export interface Opinion {
  distribution: Distribution;
  /** Only where the local judge has read it. */
  judged?: {
    views: Views;
    /** Takes the distribution's confidence to the one that held on unseen questions. */
    temper(confidence: number): number;
  };
  /** Why the judge that was asked for has not read it, or has not yet read all the examples near it. */
  unheard?: Unheard;
}

/** Turns one task's merits into probabilities of marks. */
export class Opinions {
  private readonly firstPass: (merit: number) => Distribution;

  constructor(
    private readonly calibration: Calibration,
    private readonly judge: JudgeManifest | undefined,
    private readonly references: readonly PreparedText[],
    private readonly strictness: Strictness,
  ) {
    this.firstPass = calibrated(calibration, references, strictness);
  }

  /** `readings` has the local judge's, if it was asked: of the answer that was `sent`, and of the examples near it. */
  of(sent: string, merit: number, near?: Neighbourhood, readings?: ReadonlyMap<string, Reading | Unheard>): Opinion {
    const reading = readings?.get(sent);
    if (typeof reading === "object" && readings && this.judge) {
      return this.joined(this.judge, merit, reading, near, readings);
    }
    const { firstPass, calibration } = this;
    const distribution = near ? adjustToExamples(merit, near, firstPass, calibration.examples) : firstPass(merit);
    return { distribution, unheard: typeof reading === "string" ? reading : undefined };
  }

  /** The whole answer's merit, as it informs a rubric's items. */
  forItems(readings?: ReadonlyMap<string, Reading | Unheard>): ItemModels {
    return {
      firstPass: (merit) => logit(meanShare(this.firstPass(merit))),
      joined: (sent, merit) => {
        const { distribution, judged, unheard } = this.of(sent, merit, undefined, readings);
        return judged ? logit(meanShare(distribution)) : unheard;
      },
      step: this.judge?.items,
      examples: this.calibration.examples,
    };
  }

  private joined(
    { model, join, calibration: shipped }: JudgeManifest,
    merit: number,
    reading: Reading,
    near: Neighbourhood | undefined,
    readings: ReadonlyMap<string, Reading | Unheard>,
  ): Opinion {
    const own = this.calibration.judge;
    const calibration = own?.model === model ? { ...shipped, ...own } : shipped;
    const distributionOf = calibrated(calibration, this.references, this.strictness);
    const usual = calibrated(this.calibration, this.references, "normal");
    const views = viewsOf(meanShare(usual(merit)), reading, join.luck);
    const weights = near ? join.confidence.withExamples : join.confidence.cold;
    const judged = { views, temper: (confidence: number) => joinedConfidence(confidence, views, weights) };
    if (!near) return { distribution: distributionOf(joinedMerit(views, join)), judged };

    let unheard: Unheard | undefined;
    const nearest = near.nearest.map((example) => {
      const [share, read] = [meanShare(usual(example.profile.merit)), readings.get(example.answer)];
      if (read === "awaited") unheard = read;
      // An example that the judge has not read is taken to strike it as it does the first pass.
      const seen = typeof read === "object" ? read : { ...reading, merit: logit(share), references: 1 };
      return { ...example, profile: { ...example.profile, merit: joinedMerit(viewsOf(share, seen, join.luck), join) } };
    });
    const adjusted = adjustToExamples(
      joinedMerit(views, join),
      { ...near, nearest },
      distributionOf,
      calibration.examples,
    );
    return { distribution: adjusted, judged, unheard };
  }
}
