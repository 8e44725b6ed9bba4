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

  /** With each match of a global pattern rewritten. What `pieceOf` gives back unchanged keeps its places. */
  replace(pattern: RegExp, pieceOf: (match: RegExpExecArray) => string): MappedText {
    const result = new MappedText();
    let done = 0;
    const keepUpTo = (end: number): void => {
      for (; done < end; done++) result.put(this.text[done], this.starts[done], this.ends[done]);
    };
    for (const match of this.text.matchAll(pattern)) {
      const piece = pieceOf(match);
      if (piece === match[0]) continue;
      keepUpTo(match.index);
      done += match[0].length;
      result.put(piece, this.starts[match.index], this.ends[done - 1]);
    }
    if (done === 0) return this;
    keepUpTo(this.text.length);
    return result;
  }
}
