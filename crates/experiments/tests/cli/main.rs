//! The real binary, used as a person would use it.
#![cfg(unix)]

mod documents;
mod folders;
mod interruptions;
mod lab;
mod outside;
mod reports;
mod runs;
mod shards;
mod solving;
