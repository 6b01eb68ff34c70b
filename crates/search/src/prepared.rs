//! Tables that are built once for a grid, however many threads search it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

/// The tables of one kind that are in use. Each has a key: the id of its grid, with whatever else it
/// depends on. The shelf does not keep them alive: they are freed when the last search moves on.
pub(crate) struct Shelf<T, K = u64>(Mutex<Vec<(K, Weak<OnceLock<T>>)>>);

impl<T, K: Copy + PartialEq> Shelf<T, K> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The place of a grid's tables. It is filled after the lock is released, so that threads can
    /// prepare different grids at the same time.
    fn place(&self, key: K) -> Arc<OnceLock<T>> {
        let mut places = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        places.retain(|(_, place)| place.strong_count() > 0);
        let known = places.iter().find(|(known, _)| *known == key);
        known.and_then(|(_, place)| place.upgrade()).unwrap_or_else(|| {
            let place = Arc::default();
            places.push((key, Arc::downgrade(&place)));
            place
        })
    }
}

/// One search's hold on the tables of the last grid that it met.
pub(crate) struct Prepared<T, K = u64>(Option<(K, Arc<OnceLock<T>>)>);

impl<T, K> Default for Prepared<T, K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T, K: Copy + PartialEq> Prepared<T, K> {
    /// The tables for `key`. The first search that asks builds them, and any other waits for it.
    pub(crate) fn get(&mut self, shelf: &Shelf<T, K>, key: K, build: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(held, _)| *held != key);
        let (_, place) = self.0.get_or_insert_with(|| (key, shelf.place(key)));
        place.get_or_init(build)
    }

    /// The tables that were asked for last.
    pub(crate) fn last(&self) -> Option<&T> {
        self.0.as_ref()?.1.get()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    #[test]
    fn threads_share_the_tables_of_a_grid_until_the_last_moves_on() {
        let (shelf, mut searches) = (Shelf::new(), <[Prepared<u64>; 4]>::default());
        let built = AtomicU64::new(0);
        let mut builds_before = |key| {
            let ask = |search: &mut Prepared<u64>| {
                *search.get(&shelf, key, || built.fetch_add(1, Ordering::Relaxed))
            };
            std::thread::scope(|scope| {
                let threads = searches.each_mut().map(|search| scope.spawn(move || ask(search)));
                threads.map(|thread| thread.join().unwrap())
            })
        };
        assert_eq!([7, 8, 7].map(&mut builds_before), [[0; 4], [1; 4], [2; 4]]);
    }
}
