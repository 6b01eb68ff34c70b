//! A queue of entries that arrive in order of their keys.

use crate::cells::Visit;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) visit: Visit,
}

/// The key at the front of an empty queue. It loses every comparison, so emptiness needs no branch.
pub(super) const EMPTY: u64 = u64::MAX;

const END: Entry = Entry { key: EMPTY, visit: Visit(0) };

/// The slot at `tail` always holds [`EMPTY`].
pub(super) struct Fifo {
    slots: Vec<Entry>,
    head: usize,
    tail: usize,
}

impl Default for Fifo {
    fn default() -> Self {
        Self { slots: vec![END; 256], head: 0, tail: 0 }
    }
}

impl Fifo {
    pub(super) fn clear(&mut self) {
        (self.head, self.tail, self.slots[0]) = (0, 0, END);
    }

    #[inline(always)]
    pub(super) fn front(&self) -> Entry {
        self.slots[self.head]
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, entries: usize) {
        self.head += entries;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry) {
        if self.tail + 2 > self.slots.len() {
            self.make_room();
        }
        let slots = &mut self.slots[self.tail..self.tail + 2];
        (slots[0], slots[1].key) = (entry, EMPTY);
        self.tail += 1;
    }

    #[cold]
    fn make_room(&mut self) {
        self.slots.copy_within(self.head..=self.tail, 0);
        (self.head, self.tail) = (0, self.tail - self.head);
        if 4 * self.tail > self.slots.len() {
            self.slots.resize(2 * self.slots.len(), END);
        }
    }
}
