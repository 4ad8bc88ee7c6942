//! The cells of a layer, in each of Tiled's encodings.

use std::fmt;
use std::io::{self, Read as _};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::Gid;
use super::file::{Read, fault};
use crate::Code;
use crate::text::quoted;

/// Zstandard unpacks a whole window ahead. This one is the largest that its usual levels ask for.
const USUAL_WINDOW: u64 = 8 << 20;

pub(super) enum Data {
    Cells(Vec<Gid>),
    Encoded(String),
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a layer's data, as a list of tile ids or as text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Encoded(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut ids: A) -> Result<Data, A::Error> {
        let next = || ids.next_element().map(|id| id.map(Gid)).transpose();
        std::iter::from_fn(next).collect::<Result<_, _>>().map(Data::Cells)
    }
}

impl Data {
    /// Exactly `count` cells. Nothing is unpacked beyond them.
    pub(super) fn cells(self, encoding: &str, compression: &str, count: usize) -> Read<Vec<Gid>> {
        let cells = match (self, encoding) {
            (Self::Cells(cells), _) => cells,
            (Self::Encoded(text), "csv") => from_csv(&text, count)?,
            (Self::Encoded(text), "base64") => from_base64(text, compression, count)?,
            (Self::Encoded(_), other) => return Err(unknown("encoding", other, "csv or base64")),
        };
        match cells.len() {
            found if found == count => Ok(cells),
            found if found < count => Err(damaged(format_args!("it has {found} of {count} cells"))),
            _ => Err(damaged(format_args!("it has more than its {count} cells"))),
        }
    }
}

fn unknown(key: &str, found: &str, known: &str) -> Box<crate::Problem> {
    fault(Code::UnknownName, format_args!("expected the {key} {known}, found {}", quoted(found)))
}

fn damaged(reason: impl fmt::Display) -> Box<crate::Problem> {
    fault(Code::Damaged, format_args!("the data is damaged: {reason}"))
}

fn from_csv(text: &str, count: usize) -> Read<Vec<Gid>> {
    let cell = |id: &str| {
        let id = id.trim();
        id.parse().map(Gid).map_err(|_| damaged(format_args!("{} is no tile id", quoted(id))))
    };
    text.trim().split_terminator(',').take(count + 1).map(cell).collect()
}

fn from_base64(mut text: String, compression: &str, count: usize) -> Read<Vec<Gid>> {
    text.retain(|c| !c.is_ascii_whitespace());
    let packed = BASE64_STANDARD.decode(text).map_err(damaged)?;
    let window = USUAL_WINDOW.max(4 * count.next_power_of_two() as u64);
    let source: Box<dyn io::Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new_with_max_window_size(&packed[..], window)
                .map_err(damaged)?,
        ),
        other => return Err(unknown("compression", other, "zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().map(|&id| Gid(u32::from_le_bytes(id))).collect()),
        _ => Err(damaged("it ends within a cell")),
    }
}
