// The faces of the cards. The library numbers them by their places at the start.

export interface Face {
  /** What the card shows, such as "Q♥". */
  sign: string;
  /** What it is called, such as "queen of hearts". */
  name: string;
  isRed: boolean;
}

const RANKS = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
const SUITS = [
  { sign: "♠", name: "spades", isRed: false },
  { sign: "♥", name: "hearts", isRed: true },
  { sign: "♣", name: "clubs", isRed: false },
  { sign: "♦", name: "diamonds", isRed: true },
];
const PACK = RANKS.length * SUITS.length;

/** It keeps a phone from drawing a suit as an emoji. */
const AS_TEXT = "\ufe0e";

/** Seeds are below this, which keeps the address short. */
const SEEDS = 1_000_000;

export function newSeed(): string {
  return String(1 + Math.floor(Math.random() * (SEEDS - 1)));
}

/** The cards of a pack, or numbers if a pack has too few, in the order of an address without a seed. */
function unshuffled(n: number): Face[] {
  const faces: Face[] = [];
  for (let card = 1; card <= Math.max(n, PACK); card++) {
    if (n > PACK) {
      faces.push({ sign: String(card), name: `number ${card}`, isRed: false });
      continue;
    }
    // Shared addresses depend on this order.
    const index = (31 * card + 21) % PACK;
    const rank = RANKS[index % RANKS.length];
    const suit = SUITS[Math.floor(index / RANKS.length)];
    const initial = rank.length > 2 ? rank[0].toUpperCase() : rank;
    faces.push({ sign: `${initial}${suit.sign}${AS_TEXT}`, name: `${rank} of ${suit.name}`, isRed: suit.isRed });
  }
  return faces;
}

// Park and Miller's generator. Its products stay below 2^53, so every browser shuffles alike.
const MULTIPLIER = 48_271;
const MODULUS = 2 ** 31 - 1;

/** The faces for a trick of `n` cards, of which it takes the first `n`, after the shuffle that the seed stands for. */
export function shuffled(n: number, seed: string): Face[] {
  const faces = unshuffled(n);
  let state = Number(seed);
  if (!Number.isInteger(state) || state < 1 || state >= MODULUS) return faces;
  for (let last = faces.length - 1; last > 0; last--) {
    state = (state * MULTIPLIER) % MODULUS;
    const other = state % (last + 1);
    [faces[last], faces[other]] = [faces[other], faces[last]];
  }
  return faces;
}
