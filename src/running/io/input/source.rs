//! Inputs to blocks of unpacked bytes.
//!
//! A [`Source`] gives its blocks in order, to one thread at a time. Where an input has parts that
//! don't depend on each other (the ranges of a plain file, the frames of a Lichess dump, the members
//! of an archive), its source divides, and the parts can be loaded side by side.

mod open;
mod parts;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use encoding_rs::Encoding;

use super::buffer::{Buffer, Pool};
use super::failure::Failure;
use super::list::{Entry, Input};
use super::options::Options;
use crate::running::io::formats::compression::{Compression, Unpacker};
use crate::running::io::formats::encoding::Text;
use crate::running::io::formats::readers::{Either, Owned, Peeked, fill};
use open::Archived;
use parts::{Part, Parts};

/// What all the sources of a run share.
pub(crate) struct Reading {
    pub pool: Pool,
    encoding: Option<&'static Encoding>,
    /// Bytes taken from the inputs so far, before unpacking.
    pub bytes_read: Arc<AtomicU64>,
    /// Set to end the wait for a pipe. A single thread has nobody to set it.
    pub cancelled: Option<Arc<AtomicBool>>,
}

impl Reading {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            pool: Pool::new(options.block_size),
            encoding: options.encoding,
            bytes_read: Arc::default(),
            cancelled: (options.threads > 1).then(Arc::default),
        }
    }
}

/// Some bytes of an input. There may be none.
pub(crate) struct Block {
    /// In an input's first block: what it is, and its head.
    pub opening: Option<(Input, Vec<u8>)>,
    pub bytes: Buffer,
    pub end: End,
}

/// Whether an input ends with a block.
pub(crate) enum End {
    NotYet,
    Clean,
    /// It breaks off, for this cause.
    Broken(io::Error),
    /// It never began.
    Unreadable(Failure),
}

/// `R` is the type of a reader that a caller has given.
pub(crate) struct Source<R = io::Empty>(State<R>);

enum State<R> {
    Listed(Entry),
    Given(String, R),
    Archived(Box<Archived>),
    Failed(Failure),
    Several(VecDeque<State<R>>),
    Stream(Box<Stream<R>>),
    Parts(Parts),
    Part(Box<Part>),
    Spent,
}

/// An open input that is read from start to end.
struct Stream<R> {
    text: Text<Unpacker<Peeked<Either<R, Owned>>>>,
    compression: Option<Compression>,
    /// More may be long in coming, so what there is goes out at once.
    is_pipe: bool,
}

impl<R: Read> Source<R> {
    pub(crate) fn listed(entry: Entry) -> Self {
        Self(State::Listed(entry))
    }

    pub(crate) fn given(name: &str, reader: R) -> Self {
        Self(State::Given(name.into(), reader))
    }

    pub(crate) fn is_spent(&self) -> bool {
        matches!(self.0, State::Spent)
    }

    /// Whether this is a pipe that is still to be opened. Its writer may be busy with an earlier one.
    pub(crate) fn must_wait_its_turn(&self) -> bool {
        matches!(&self.0, State::Listed(entry) if entry.origin.is_stream())
    }

    /// Whether only one thread can make its next blocks, so that the others depend on that one.
    pub(crate) fn is_serial(&self) -> bool {
        match &self.0 {
            State::Part(part) => part.is_packed(),
            state => matches!(state, State::Stream(_)),
        }
    }

    /// Keeps the first part and returns the rest, if there are parts. To be called before each load.
    pub(crate) fn divide(&mut self, reading: &Reading) -> Option<Self> {
        let (first, is_all) = match &mut self.0 {
            State::Several(states) => (states.pop_front()?, states.is_empty()),
            State::Parts(parts) => {
                let part = parts.take_first(reading);
                let is_all = part.is_last();
                (State::Part(Box::new(part)), is_all)
            }
            _ => return None,
        };
        let rest = std::mem::replace(&mut self.0, first);
        (!is_all).then_some(Self(rest))
    }

    /// The next block, after opening the input if need be.
    pub(crate) fn load(&mut self, reading: &Reading) -> Block {
        let (state, opening) = open::open(std::mem::replace(&mut self.0, State::Spent), reading);
        let mut block = Block { opening, bytes: reading.pool.take(), end: End::NotYet };
        match state {
            State::Failed(failure) => block.end = End::Unreadable(failure),
            State::Stream(mut stream) => {
                let room = block.bytes.room();
                let enough = if stream.is_pipe { 1 } else { room.len() };
                let (filled, end) = fill(&mut stream.text, room, enough);
                block.bytes.extend(filled);
                match end {
                    None => self.0 = State::Stream(stream),
                    Some(Ok(())) => block.end = End::Clean,
                    Some(Err(error)) => block.end = End::Broken(explain(stream.compression, error)),
                }
            }
            State::Part(mut part) => match part.load(&mut block.bytes, reading) {
                None => self.0 = State::Part(part),
                Some(end) => block.end = end,
            },
            divisible => self.0 = divisible,
        }
        block
    }
}

/// Names the compression in an error, if there is one.
fn explain(compression: Option<Compression>, error: io::Error) -> io::Error {
    match compression {
        Some(compression) => compression.explain(error),
        None => error,
    }
}
