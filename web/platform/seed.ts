// Chance that repeats, so that a reload or a second tab makes the same choice.

export function seedOf(text: string, start = 0): number {
  return [...text].reduce((seed, letter) => (seed * 31 + letter.charCodeAt(0)) >>> 0, start);
}

/** Like Math.random. */
export function seededRandom(text: string): () => number {
  let state = seedOf(text);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 16), 0x45d9f3b) >>> 0) / 2 ** 32;
  };
}
