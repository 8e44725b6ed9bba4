import { StudentClient } from "../client/student-client.ts";
import { type Call, EarthmarkError } from "../client/transport.ts";

const PROBE_MS = 3000;

export class UnlistedOriginError extends EarthmarkError {
  constructor(readonly origin: string) {
    super(`The service does not take calls from this page. Add ${origin} to its ALLOWED_ORIGINS.`, 0);
  }
}

/** A browser reports a refusal by CORS as a failed network. This client tells the two apart. */
export class PageClient extends StudentClient {
  protected override async call<Reply>(call: Call): Promise<Reply> {
    try {
      return await super.call(call);
    } catch (error) {
      const hadNoReply = error instanceof EarthmarkError && error.status === 0;
      if (!hadNoReply || (await this.#probe("no-cors")) !== "reached" || (await this.#probe("cors")) !== "failed")
        throw error;
      const unlisted = new UnlistedOriginError(location.origin);
      console.error(unlisted.message);
      throw unlisted;
    }
  }

  /** A refusal by CORS is a failure. A slow line says nothing about the origin. */
  #probe(mode: RequestMode): Promise<"reached" | "failed" | "slow"> {
    const url = `${this.options.url.replace(/\/+$/, "")}/v1/health`;
    return fetch(url, { method: "HEAD", mode, cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then(
      () => "reached",
      (error: Error) => (error.name === "TimeoutError" ? "slow" : "failed"),
    );
  }
}
