//! A heap of distinct keys, lowest first, that holds back the lowest key pushed since the last pop.
//!
//! That key is often the next one taken, and then never enters the heap. Otherwise it takes the
//! place of the top, which is one sift where a push and a pop are two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub(crate) struct KeyHeap {
    held: Option<u128>,
    heap: BinaryHeap<Reverse<u128>>,
}

impl KeyHeap {
    pub(crate) fn clear(&mut self) {
        self.held = None;
        self.heap.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u128) {
        if let Some(held) = self.held {
            self.heap.push(Reverse(held.max(key)));
        }
        self.held = Some(self.held.map_or(key, |held| held.min(key)));
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u128> {
        let Some(held) = self.held.take() else { return self.heap.pop().map(|Reverse(key)| key) };
        Some(match self.heap.peek_mut() {
            Some(mut top) if top.0 < held => std::mem::replace(&mut top.0, held),
            _ => held,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_gives_the_keys_of_a_plain_heap(moves in prop::collection::vec(prop::option::weighted(0.6, 0..99u128), 0..200)) {
            let (mut ours, mut plain) = (KeyHeap::default(), BinaryHeap::new());
            for key in moves {
                if let Some(key) = key {
                    ours.push(key);
                    plain.push(Reverse(key));
                } else {
                    prop_assert_eq!(ours.pop(), plain.pop().map(|Reverse(key)| key));
                }
            }
        }
    }
}
