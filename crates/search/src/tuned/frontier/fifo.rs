//! A queue of entries that arrive in order of their keys.

use crate::tuned::cells::Visit;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) visit: Visit,
}

/// The key at the front of an empty queue. It is above every real key, so finding the lowest of
/// several fronts needs no test for empty queues.
pub(super) const EMPTY: u64 = u64::MAX;

const END: Entry = Entry { key: EMPTY, visit: Visit(0) };

/// The entries are `slots[head..tail]`. `slots[tail]` exists too, so the front can be read even when there is none.
pub(crate) struct Fifo {
    slots: Vec<Entry>,
    head: u32,
    tail: u32,
}

impl Default for Fifo {
    fn default() -> Self {
        Self { slots: vec![END; 64], head: 0, tail: 0 }
    }
}

impl Fifo {
    pub(super) fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    #[inline(always)]
    pub(super) fn front_key(&self) -> u64 {
        std::hint::select_unpredictable(self.is_empty(), EMPTY, self.slots[self.head as usize].key)
    }

    #[inline(always)]
    pub(super) fn pop_front(&mut self) -> Entry {
        self.head += 1;
        self.slots[self.head as usize - 1]
    }

    /// Adds the first `count` of `visits`. All are written, so that no branch depends on `count`.
    #[inline(always)]
    pub(super) fn push<const N: usize>(&mut self, key: u64, visits: [u32; N], count: usize) {
        let entries = visits.map(|visit| Entry { key, visit: Visit(visit) });
        loop {
            // One more slot follows them, for the front of an empty queue.
            if let Some(room) = self.slots.get_mut(self.tail as usize..self.tail as usize + N + 1) {
                room[..N].copy_from_slice(&entries);
                self.tail += count as u32;
                return;
            }
            self.make_room();
        }
    }

    #[cold]
    fn make_room(&mut self) {
        self.slots.copy_within(self.head as usize..=self.tail as usize, 0);
        (self.head, self.tail) = (0, self.tail - self.head);
        if 4 * self.tail as usize > self.slots.len() {
            self.slots.resize(2 * self.slots.len(), END);
        }
    }
}
