export function inHexadecimal(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** 128 random bits. */
export function newSecret(): string {
  return inHexadecimal(crypto.getRandomValues(new Uint8Array(16)));
}
