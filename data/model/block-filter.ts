// A Bloom filter of a block's text, so that a search unpacks only the blocks that may hold its word.
// It has a bit for the four bytes at every second place, in any case. Filters are stored: the hash may never change.

const hashOf = (four: number, shift: number): number => Math.imul(four | 0x20202020, 0x9e3779b1) >>> shift;

/** A byte for each bit while a filter is made: setting one then needs no look at its neighbours. */
const seen = new Uint8Array(2 ** 20);
const seenFours = new DataView(seen.buffer);

/** Four bytes of 0 or 1, as four bits. */
const nibbleAt = (place: number): number => Math.imul(seenFours.getInt32(place, true), 0x10204080) >>> 28;

function mark(view: DataView, shift: number): void {
  let place = view.byteLength - 4 - (view.byteLength % 2);
  for (; place >= 0 && place % 8 !== 6; place -= 2) seen[hashOf(view.getInt32(place, true), shift)] = 1;
  for (; place > 0; place -= 8) {
    seen[hashOf(view.getInt32(place, true), shift)] = 1;
    seen[hashOf(view.getInt32(place - 2, true), shift)] = 1;
    seen[hashOf(view.getInt32(place - 4, true), shift)] = 1;
    seen[hashOf(view.getInt32(place - 6, true), shift)] = 1;
  }
}

/** A bit for every four bytes of text leaves most bits clear. */
export function filterOf(text: Uint8Array): Uint8Array {
  const power = Math.min(20, Math.max(8, Math.round(Math.log2(text.length / 4))));
  seen.fill(0, 0, 2 ** power);
  mark(new DataView(text.buffer, text.byteOffset, text.length), 32 - power);
  const bits = new Uint8Array(2 ** (power - 3));
  for (let byte = 0; byte < bits.length; byte++) bits[byte] = nibbleAt(8 * byte) | (nibbleAt(8 * byte + 4) << 4);
  return bits;
}

/** A test that is false only for a block that cannot hold the word. */
export function mayHold(word: string): (filter: Uint8Array) => boolean {
  const bytes = Buffer.from(word);
  const places = Array.from({ length: Math.max(0, bytes.length - 3) }, (_, place) => place);
  // Beyond ASCII, another case is other bytes, and of another length.
  const isAscii = bytes.length === word.length;
  const halves = [0, 1].map((half) =>
    places.filter((place) => isAscii && place % 2 === half).map((place) => bytes.readInt32LE(place)),
  );
  return (bits) => {
    const shift = 32 - Math.log2(bits.length * 8);
    const isSet = (bit: number): boolean => ((bits[bit >>> 3] ?? 0) & (1 << (bit & 7))) !== 0;
    return halves.some((fours) => fours.every((four) => isSet(hashOf(four, shift))));
  };
}
