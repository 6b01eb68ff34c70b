//! Puts a level, which is all the entries with one f, in the order of the tie rule `larger-g`.
//!
//! They are loaded oldest first and sorted stably by g, so the top of the stack has the largest g
//! and is the newest of those. A successor with the same f has a larger g than its parent, which
//! had the largest, so it belongs on top, and the stack stays sorted.

use crate::tuned::cells::Visit;

/// Up to this many entries, a comparison sort is the faster.
const FEW: usize = 16;

#[derive(Default)]
pub(crate) struct Level {
    /// Each entry with a key that rises with its g. The first `len` are loaded, and the rest are spare.
    entries: Vec<(u64, Visit)>,
    len: usize,
    sorted: Vec<(u64, Visit)>,
    starts: Vec<u32>,
}

impl Level {
    /// Adds the entries that are not stale. Each comes with its key, and with whether it is still waiting.
    /// A stale one is written too and then overwritten, which avoids a branch.
    #[inline(always)]
    pub(super) fn load(&mut self, entries: impl ExactSizeIterator<Item = (Visit, u64, bool)>) {
        if self.entries.len() < self.len + entries.len() {
            self.entries.resize(2 * (self.len + entries.len()), (0, Visit(0)));
        }
        let (slots, mut len) = (&mut self.entries[..], self.len);
        for (visit, key, is_waiting) in entries {
            slots[len] = (key, visit);
            len += usize::from(is_waiting);
        }
        self.len = len;
    }

    /// Moves what was loaded to the front of `stack`, and returns how many those are.
    ///
    /// Many entries are sorted by counting, on the bits of their keys above the `noise` lowest. That is
    /// fastest where keys that differ at all do so in those higher bits.
    #[inline(never)]
    pub(super) fn sort_into(&mut self, noise: u32, stack: &mut [u32]) -> usize {
        let entries = &mut self.entries[..std::mem::take(&mut self.len)];
        if entries.len() <= FEW {
            // An entry's place is the number of entries that go before it, and counting those needs no branch.
            for (place, &(key, visit)) in entries.iter().enumerate() {
                let before = (0..)
                    .zip(&*entries)
                    .filter(|&(other, entry)| entry.0 < key + u64::from(other < place));
                stack[before.count()] = visit.0;
            }
            return entries.len();
        }

        let (least, most) = entries
            .iter()
            .fold((u64::MAX, 0), |(least, most), &(key, _)| (key.min(least), key.max(most)));
        let shift = noise.max(
            ((most - least) / (4 * entries.len() as u64))
                .checked_ilog2()
                .map_or(0, |bits| bits + 1),
        );
        let slot = |key: u64| ((key - least) >> shift) as usize;
        self.starts.clear();
        self.starts.resize(slot(most) + 1, 0);
        entries.iter().for_each(|&(key, _)| self.starts[slot(key)] += 1);
        self.starts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        self.sorted.resize(entries.len(), (0, Visit(0)));
        for &entry in &*entries {
            let place = &mut self.starts[slot(entry.0)];
            self.sorted[*place as usize] = entry;
            *place += 1;
        }
        if !self.sorted.is_sorted_by_key(|&(key, _)| key) {
            // Only entries that shared a slot can be out of order.
            for same in self.sorted.chunk_by_mut(|a, b| slot(a.0) == slot(b.0)) {
                same.sort_by_key(|&(key, _)| key);
            }
        }
        stack.iter_mut().zip(&self.sorted).for_each(|(slot, (_, visit))| *slot = visit.0);
        entries.len()
    }
}
