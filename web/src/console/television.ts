// Scan lines and soft colour.

const OPAQUE = 0xff000000;

/** Each channel of a pixel, halved. */
function half(pixel: number): number {
  return (pixel >>> 1) & 0x7f7f7f;
}

/** The picture has two rows for each scan line. Colour bleeds along the first, and the second is a dimmer copy. */
export function televise(pixels: Uint32Array, width: number): void {
  for (let start = 0; start < pixels.length; start += 2 * width) {
    const end = start + width;
    let before = pixels[start] ?? 0;
    for (let at = start; at < end; at++) {
      const own = pixels[at] ?? 0;
      const after = at + 1 < end ? (pixels[at + 1] ?? 0) : own;
      const soft = half(own) + half(half(before) + half(after));
      pixels[at] = soft | OPAQUE;
      pixels[at + width] = (half(soft) + half(half(soft))) | OPAQUE;
      before = own;
    }
  }
}
