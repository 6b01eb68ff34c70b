//! What the searches store about cells.

mod flags;
mod jumps;
mod labels;
mod layout;
mod terrain;

pub(crate) use flags::{Flags, Queue};
pub(crate) use jumps::Jumps;
pub(crate) use labels::{Labels, Node, Store};
pub(crate) use layout::{Layout, Visit};
pub(crate) use terrain::{Steps, Terrain};
