/** A rewritten text that remembers where each of its code units stood in the text as it was sent. */
export class MappedText {
  text = "";
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  /** Adds `piece` in place of the raw text from `start` to `end`. */
  put(piece: string, start: number, end: number): void {
    this.text += piece;
    for (let i = 0; i < piece.length; i++) {
      this.starts.push(start);
      this.ends.push(end);
    }
  }

  /** Adds a stretch of the raw text unchanged. */
  copy(raw: string, start: number, end: number): void {
    this.text += raw.slice(start, end);
    for (let i = start; i < end; i++) {
      this.starts.push(i);
      this.ends.push(i + 1);
    }
  }
}
