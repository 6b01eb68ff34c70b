//! Searches mazes in parallel, and hands their rows on in study order.
//!
//! Each worker takes the next chunk of mazes when it is free, so a huge maze holds up no other.
//! Finished chunks wait for those before them; when too many wait, the workers pause.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use maze::Moves;
use rayon::{ThreadPool, ThreadPoolBuilder};
use search::Lineup;

use super::rows::{self, Writer};
use super::{Plan, Shard, Tally, replay};
use crate::error::{Context, Error, Result};
use crate::{console, memory};

/// A chunk is about a millisecond of work, or one maze.
const CHUNK_CELLS: usize = 1 << 18;
const CHUNK_ROWS: usize = 1024;
const WAITING_BYTES: usize = 16 << 20;

pub(super) fn pool(threads: usize) -> Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(memory::workers(threads, 0))
        .build()
        .at(format!("--threads {threads}"))
}

struct Chunk {
    end: u64,
    rows: Vec<u8>,
    tally: Tally,
}

/// Positions count the mazes of the shard.
struct State<Sink> {
    /// The first maze that no worker has taken.
    taken: u64,
    /// The first maze whose rows were not handed on.
    written: u64,
    waiting: BTreeMap<u64, Result<Chunk>>,
    waiting_bytes: usize,
    sink: Sink,
    stopped: bool,
    error: Option<Error>,
}

struct Shared<Sink> {
    state: Mutex<State<Sink>>,
    moved_on: Condvar,
}

impl<Sink> Shared<Sink> {
    fn lock(&self) -> MutexGuard<'_, State<Sink>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Frees the other workers when one ends, also by a panic.
struct Leaving<'a, Sink>(&'a Shared<Sink>);

impl<Sink> Drop for Leaving<'_, Sink> {
    fn drop(&mut self) {
        self.0.lock().stopped = true;
        self.0.moved_on.notify_all();
    }
}

/// Runs the mazes of `shard` from its maze number `from` on.
pub(super) fn run(
    plan: &Plan,
    shard: Shard,
    from: u64,
    threads: usize,
    sink: impl FnMut(&[u8], &Tally) -> Result<()> + Send,
) -> Result<()> {
    let total = shard.share_of(plan.mazes());
    let wanted = threads.min(total.saturating_sub(from).try_into().unwrap_or(usize::MAX)).max(1);
    let workers = memory::workers(wanted, plan.bytes_per_worker);
    if workers < wanted {
        let each = (plan.bytes_per_worker >> 20).max(1);
        console::warn(format!(
            "using {workers} of {wanted} threads, to stay within memory at about {each} MiB each"
        ));
    }
    let state = State {
        taken: from,
        written: from,
        waiting: BTreeMap::new(),
        waiting_bytes: 0,
        sink,
        stopped: false,
        error: None,
    };
    let shared = Shared { state: Mutex::new(state), moved_on: Condvar::new() };
    pool(workers)?.broadcast(|_| {
        let _leaving = Leaving(&shared);
        let mut worker = Worker {
            plan,
            shard,
            lineup: Lineup::new(&plan.study.algorithms),
            writer: Writer::new(plan, 0),
        };
        let mut state = shared.lock();
        loop {
            let is_full =
                |state: &mut State<_>| state.waiting_bytes > WAITING_BYTES && !state.stopped;
            state =
                shared.moved_on.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner);
            if state.stopped || state.taken >= total {
                return drop(state);
            }
            let (setting, positions) = next_chunk(plan, shard, state.taken);
            state.taken = positions.end;
            drop(state);
            let chunk = worker.search(setting, positions.clone());
            state = shared.lock();
            let was_full = is_full(&mut state);
            state.accept(positions.start, chunk);
            if was_full {
                shared.moved_on.notify_all();
            }
        }
    });
    shared.lock().error.take().map_or(Ok(()), Err)
}

impl<Sink: FnMut(&[u8], &Tally) -> Result<()>> State<Sink> {
    /// A fault waits its turn too, so that the first in study order is the one reported.
    fn accept(&mut self, start: u64, chunk: Result<Chunk>) {
        self.stopped |= chunk.is_err();
        self.waiting_bytes += chunk.as_ref().map_or(0, |chunk| chunk.rows.capacity());
        self.waiting.insert(start, chunk);
        while let Some(chunk) = self.waiting.remove(&self.written) {
            match chunk.and_then(|chunk| (self.sink)(&chunk.rows, &chunk.tally).map(|()| chunk)) {
                Ok(chunk) => {
                    (self.written, self.waiting_bytes) =
                        (chunk.end, self.waiting_bytes - chunk.rows.capacity())
                }
                Err(error) => (self.stopped, self.error) = (true, Some(error)),
            }
        }
    }
}

/// A chunk stays within one setting.
fn next_chunk(plan: &Plan, shard: Shard, start: u64) -> (usize, Range<u64>) {
    let setting = plan.setting_at(shard.place(start));
    let batch = &plan.batches[setting];
    let mazes = (CHUNK_CELLS / batch.cells).min(CHUNK_ROWS) / plan.study.algorithms.len();
    (setting, start..(start + mazes.max(1) as u64).min(shard.share_of(batch.first + batch.mazes)))
}

struct Worker<'a> {
    plan: &'a Plan,
    shard: Shard,
    lineup: Lineup,
    writer: Writer,
}

impl Worker<'_> {
    fn search(&mut self, setting: usize, positions: Range<u64>) -> Result<Chunk> {
        let (study, batch) = (&self.plan.study, &self.plan.batches[setting]);
        if self.writer.setting != setting {
            self.writer = Writer::new(self.plan, setting);
        }
        let rows = Vec::with_capacity(
            160 * study.algorithms.len() * (positions.end - positions.start) as usize,
        );
        let mut chunk = Chunk { end: positions.end, rows, tally: Tally::new(study) };
        for index in positions.map(|position| self.shard.place(position) - batch.first) {
            let case = self.plan.case(setting, index);
            let runs = case
                .problem(batch.moves, study.budget)
                .map_or(Ok(Vec::new()), |problem| self.lineup.run(&problem, &mut []));
            let runs = runs.map_err(|failure| {
                replay::stopped(&failure, |algorithm| {
                    replay::arguments(
                        study,
                        &case.name(),
                        batch.moves.name(),
                        case.endpoints,
                        algorithm,
                    )
                })
            })?;
            let published =
                case.published.filter(|_| batch.moves == Moves::Eight).zip(runs.first());
            chunk.tally.count(
                &runs,
                published.is_some_and(|(cost, run)| rows::disagrees(cost, run.least_cost)),
            );
            self.writer.write(&mut chunk.rows, index, &case, &runs);
        }
        Ok(chunk)
    }
}
