//! Entries that are sorted a whole bucket at a time, for a search whose f rises by jumps.
//!
//! A *window* is a range of 2^18 units of f, and a new entry must lie one to six windows past the one
//! being expanded. A bucket therefore gains nothing once its turn has come, and is sorted just once.
//! Where windows are crowded, each is split into up to eight buckets.
//!
//! A bucket is sorted by counting, for each entry, how many others come before it. That is more
//! comparisons than a quicksort makes, but four fit one instruction and none needs a branch.

use wide::i32x4;

use crate::tuned::cells::Visit;

const WINDOW_BITS: u32 = 18;
/// How many units of f a window spans.
pub(super) const WINDOW: u64 = 1 << WINDOW_BITS;
/// How many units of f a new entry must be past the one being expanded.
pub(super) const RISES: std::ops::RangeInclusive<u64> = WINDOW..=6 * WINDOW;
/// The bits of h that an entry has room for.
pub(super) const H_BITS: u32 = 32 - WINDOW_BITS;
/// The most entries that are sorted by counting.
const COUNTED: usize = 96;

/// From its high bits to its low ones: f within its window, the high bits of h, and the visit.
#[derive(Clone, Copy, Default)]
pub(super) struct Waiting(pub(super) u64);

impl Waiting {
    #[inline(always)]
    pub(super) fn visit(self) -> Visit {
        Visit(self.0 as u32)
    }

    #[inline(always)]
    pub(super) fn f_in_window(self) -> u64 {
        self.0 >> (64 - WINDOW_BITS)
    }

    /// The higher key comes first. It is signed because only those have a vector comparison.
    #[inline(always)]
    fn key(self) -> i32 {
        (self.0 >> 32) as i32 ^ i32::MAX
    }
}

pub(super) struct Windows {
    /// A ring of eight windows with eight buckets each. Entries are in order of age.
    buckets: [Vec<Waiting>; 64],
    /// A bit for each bucket that has entries.
    used: u64,
    /// For each window, the bits of a bucket's number that count. One that is not split has only its first bucket.
    masks: [u8; 8],
    /// The bucket being expanded, and how many entries its window has given so far.
    current: usize,
    given: usize,
    keys: [i32; COUNTED + 4],
    places: [[i32; 4]; COUNTED / 4],
}

/// The masks that split a window into one, two, four and eight buckets.
const SPLITS: [u8; 4] = [0b111_000, 0b111_100, 0b111_110, 0b111_111];

impl Default for Windows {
    fn default() -> Self {
        Self {
            buckets: std::array::from_fn(|_| Vec::new()),
            used: 0,
            masks: [SPLITS[0]; 8],
            current: 0,
            given: 0,
            keys: [0; _],
            places: [[0; 4]; _],
        }
    }
}

impl Windows {
    /// Empties it, for a search that begins at this `f`.
    pub(super) fn begin(&mut self, f: u64) {
        while self.used != 0 {
            self.buckets[self.used.trailing_zeros() as usize].clear();
            self.used &= self.used - 1;
        }
        (self.current, self.given) = ((f >> WINDOW_BITS) as usize % 8 * 8, 0);
        self.masks = [SPLITS[0]; 8];
    }

    /// Adds an entry. Only the low 21 bits of `f` matter, and `rough_h` has [`H_BITS`].
    #[inline(always)]
    pub(super) fn push(&mut self, f: u32, rough_h: u32, visit: Visit) {
        let mask = self.masks[(f >> WINDOW_BITS) as usize % 8];
        let bucket = usize::from((f >> (WINDOW_BITS - 3)) as u8 & mask) % 64;
        self.used |= 1 << bucket;
        let key = f << H_BITS | rough_h;
        self.buckets[bucket].push(Waiting(u64::from(key) << 32 | u64::from(visit.0)));
    }

    /// Moves on to the next bucket that has entries, and returns how many; `None` where there is none.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<usize> {
        if self.used == 0 {
            return None;
        }
        let ahead = self.used.rotate_right(self.current as u32).trailing_zeros() as usize;
        let window = self.current / 8 % 8;
        self.current = (self.current + ahead) % 64;
        self.used &= !(1 << self.current);
        if window != self.current / 8 {
            // The window that was left is empty, so it can be split anew for its next turn.
            self.masks[window] = SPLITS[(std::mem::take(&mut self.given) / 20).min(3)];
        }
        Some(self.buckets[self.current].len())
    }

    /// Empties the current bucket into `stack`, and returns how many entries that then has. The top
    /// one has the lowest f, then the lowest `h`, and is the newest of those. Entries that are not
    /// `wanted` may be left out.
    #[inline(always)]
    pub(super) fn sort_into(
        &mut self,
        stack: &mut [Waiting],
        wanted: impl Fn(Visit) -> bool,
        h: impl Fn(Visit) -> u64,
    ) -> usize {
        let bucket = &mut self.buckets[self.current % 64];
        let (entries, mut len) = (&mut bucket[..], 0);
        if let [only] = *entries {
            (stack[0], len) = (only, 1);
        } else if entries.len() <= COUNTED {
            for place in 0..entries.len() {
                // A stale entry is written too and then overwritten, which avoids a branch.
                let entry = entries[place];
                (entries[len], self.keys[len]) = (entry, entry.key());
                len += usize::from(wanted(entry.visit()));
            }
            self.keys[len..len + 4].fill(i32::MAX);
            let are_distinct = count_lower(&self.keys, len, &mut self.places);
            let placed = self.places.as_flattened().iter().zip(&entries[..len]);
            let placed = placed.map(|(&place, &entry)| (place as usize, entry));
            if are_distinct {
                placed.for_each(|(place, entry)| stack[place] = entry);
            } else {
                place_with_ties(placed, stack, h);
            }
        } else {
            len = sort_many(entries, stack, wanted, h);
        }
        bucket.clear();
        self.given += len;
        len
    }
}

/// Writes for each of the first `len` keys how many are lower, and tells whether no two are equal.
/// The highest value there is must follow them, up to a multiple of four.
#[inline(always)]
fn count_lower(keys: &[i32], len: usize, counts: &mut [[i32; 4]]) -> bool {
    let (blocks, _) = keys[..len.next_multiple_of(4)].as_chunks::<4>();
    let mut total = i32x4::ZERO;
    for (block, counts) in blocks.iter().zip(counts) {
        let (keys, mut lower) = (block.map(i32x4::splat), [i32x4::ZERO; 4]);
        for &others in blocks {
            // A true comparison is -1.
            (0..4).for_each(|lane| lower[lane] -= keys[lane].simd_gt(i32x4::from_array(others)));
        }
        let [a, b, c, d] = i32x4::transpose(lower);
        total += a + b + c + d;
        *counts = (a + b + c + d).to_array();
    }
    // Every pair of unequal keys was counted once.
    let padding = 4 * blocks.len() - len;
    total.reduce_add() as usize == len * len.saturating_sub(1) / 2 + len * padding
}

/// Entries with equal keys were given the same place. They share it and those above, in order of `h`.
#[inline(never)]
fn place_with_ties(
    placed: impl Iterator<Item = (usize, Waiting)>,
    stack: &mut [Waiting],
    h: impl Fn(Visit) -> u64,
) {
    let mut sharing = [0_u8; COUNTED];
    for (first, entry) in placed {
        let mut place = first + usize::from(sharing[first]);
        sharing[first] += 1;
        while place > first && h(stack[place - 1].visit()) < h(entry.visit()) {
            stack[place] = stack[place - 1];
            place -= 1;
        }
        stack[place] = entry;
    }
}

/// As [`Windows::sort_into`], for a bucket of any size.
#[inline(never)]
fn sort_many(
    entries: &[Waiting],
    stack: &mut [Waiting],
    wanted: impl Fn(Visit) -> bool,
    h: impl Fn(Visit) -> u64,
) -> usize {
    let mut len = 0;
    for (age, &entry) in (0_u32..).zip(entries) {
        // With the age in place of the visit, a sort that is not stable will do, and that is faster.
        stack[len] = Waiting(!(entry.0 >> 32) << 32 | u64::from(age));
        len += usize::from(wanted(entry.visit()));
    }
    stack[..len].sort_unstable_by_key(|entry| entry.0);
    stack[..len].iter_mut().for_each(|entry| *entry = entries[entry.0 as u32 as usize]);
    for tied in stack[..len].chunk_by_mut(|a, b| a.key() == b.key()) {
        tied.sort_by_key(|entry| std::cmp::Reverse(h(entry.visit())));
    }
    len
}
