//! Random draws that never change.
//!
//! The ChaCha8 stream is stable across versions of `rand_chacha`, but the ranges and shuffles of
//! `rand` are not. So they are drawn here from raw words, and pinned by the golden hashes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::{Seed, Size};

/// What a stream decides. Separate streams keep one choice from shifting another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Walls = 0,
    Weights = 1,
    Endpoints = 2,
    Braid = 3,
}

pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    pub(crate) fn new(name: &str, size: Size, seed: Seed, index: u64, stream: Stream) -> Self {
        let fnv1a = name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        let sides = u64::from(size.width()) << 32 | u64::from(size.height());
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip([fnv1a, sides, seed.get(), index]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream as u64);
        Self(chacha)
    }

    /// A uniform number below `bound`, by Lemire's multiply-and-reject method.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    pub(crate) fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` cells, each a wall (0) with probability `share`, else open (1): one word per cell.
    pub(crate) fn scatter_walls(&mut self, count: usize, share: f64) -> Vec<u16> {
        const BLOCK: usize = 256;
        let Ok(threshold) = u32::try_from((share * 2f64.powi(32)) as u64) else {
            return vec![0; count];
        };
        let mut cells = Vec::with_capacity(count);
        let mut block = [[0; 4]; BLOCK];
        while cells.len() < count {
            let words = &mut block[..BLOCK.min(count - cells.len())];
            self.0.fill_bytes(words.as_flattened_mut());
            cells
                .extend(words.iter().map(|&word| u16::from(u32::from_le_bytes(word) >= threshold)));
        }
        cells
    }
}
