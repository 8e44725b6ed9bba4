// workerd closes a connection after 5 s of idleness. On a busy machine a request can be sent on it at that very
// moment and be reset. The client would try again, but tests turn retries off, so they keep no connection open.
const { fetch } = globalThis;
globalThis.fetch = async (input, init) => {
  const headers = new Headers(init?.headers ?? input.headers);
  headers.set("Connection", "close");
  return fetch(input, { ...init, headers });
};
