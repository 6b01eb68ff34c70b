//! The heap, with every event recorded.

use super::Order;
use super::heap::{Rank, Ranked};
use crate::cells::{Layout, Node, Store, Visit};
use crate::{Cost, Event, EventKind, Trace};

pub(crate) struct Traced<'a, R> {
    pub(crate) heap: Ranked<'a, R>,
    pub(crate) trace: &'a mut Trace,
    pub(crate) layout: Layout,
}

impl<R: Fn(Node) -> Rank> Traced<'_, R> {
    fn record(&mut self, kind: EventKind, node: Node) {
        let Rank { h, f } = (self.heap.rank)(node);
        let event = Event::new(kind, self.layout.cell(node.index()), Cost(node.g));
        self.trace.record(Event { h: h.map(Cost), f: Some(Cost(f)), ..event });
    }
}

impl<R: Fn(Node) -> Rank> Order for Traced<'_, R> {
    fn expanding(&mut self, node: Node) {
        self.record(EventKind::Expand, node);
    }

    fn push(&mut self, node: Node) {
        self.record(EventKind::Generate, node);
        self.heap.push(node);
    }

    fn pop<const N: usize, const W: bool>(&mut self, cells: &Store<'_, N, W>) -> Option<Visit> {
        self.heap.pop(cells)
    }

    fn level(&self) -> u64 {
        self.heap.level()
    }
}
