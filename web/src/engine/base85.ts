// Bytes as text that means nothing to a page or to a script's string. It is a sixteenth shorter than base64.

import type { Bytes } from "../bytes";

const SIGNS = Array.from({ length: 92 }, (_, index) => String.fromCharCode(35 + index))
  .filter((sign) => !"<\\{".includes(sign))
  .join("");
const BASE = 85;

/** The count of bytes must be a multiple of four, as that of an xz stream is. */
export function toBase85(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4)
    for (let power = 4; power >= 0; power--) text += SIGNS[Math.floor(words.getUint32(at) / BASE ** power) % BASE];
  return text;
}

export function fromBase85(text: string): Bytes {
  const digits = Uint8Array.from({ length: 128 }, (_, code) => SIGNS.indexOf(String.fromCharCode(code)));
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let place = at; place < at + 5; place++) word = word * BASE + (digits[text.charCodeAt(place)] ?? 0);
    words.setUint32((at / 5) * 4, word);
  }
  return new Uint8Array(words.buffer);
}
