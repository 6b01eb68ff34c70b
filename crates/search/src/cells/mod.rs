//! What the searches store about cells.

mod flags;
mod jumps;
mod labels;
mod layout;
mod terrain;

pub(crate) use flags::{Flags, Sweep};
pub(crate) use jumps::Jumps;
pub(crate) use labels::{Labels, Node};
pub(crate) use layout::{Layout, Visit};
pub(crate) use terrain::Terrain;
