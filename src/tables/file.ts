import { InputError } from '../errors.js';
import { formatCount } from '../format.js';

export const MAX_ROW_CHARACTERS = 20_000_000;

/** A file's contents, from a disk, a pipe or a browser. Its bytes are read once. */
export interface InputFile {
  /** For messages. */
  name: string;
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface Line {
  line: number;
  text: string;
}

/** The text piece by piece, with `\n` for every kind of line end. */
export async function* textOf(file: InputFile): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let afterReturn = false;
  for await (const bytes of file.bytes) {
    const text = decoder.decode(bytes, { stream: true });
    if (text.includes('\0')) {
      throw new InputError('this is not UTF-8 text. Save it as "CSV UTF-8", or as plain text in UTF-8.');
    }
    const fresh = afterReturn && text[0] === '\n' ? text.slice(1) : text;
    yield fresh.includes('\r') ? fresh.replace(/\r\n?/g, '\n') : fresh;
    afterReturn = text.endsWith('\r');
  }
}

export async function wholeText(file: InputFile, maxMegabytes: number): Promise<string> {
  let text = '';
  for await (const piece of textOf(file)) {
    text += piece;
    if (text.length > maxMegabytes * 2 ** 20) throw new InputError(`it may have at most ${maxMegabytes} MB.`);
  }
  return text;
}

/** Cuts text into numbered lines as it arrives. */
export class LineSplitter {
  private line = 0;
  private unfinished = '';

  read(piece: string): Line[] {
    const texts = piece.split('\n');
    texts[0] = this.unfinished + texts[0];
    if (texts[0].length > MAX_ROW_CHARACTERS) {
      throw new InputError(`line ${this.line + 1} has over ${formatCount(MAX_ROW_CHARACTERS)} characters.`);
    }
    this.unfinished = texts.pop() ?? '';
    return texts.map((text) => ({ line: ++this.line, text }));
  }

  end(): Line[] {
    return this.read('\n');
  }
}
