//! Reading lines of any length in bounded memory.

use std::io::{self, BufRead, Read};

use hexgeo_files::cli::Failure;

/// The most bytes in a line, without its line feed.
pub(crate) const MAX_LINE: usize = 1 << 20;

pub(crate) enum Line {
    Whole(Vec<u8>),
    /// It has been skipped to its end.
    TooLong,
}

/// The next line of standard input, unless that has ended. The last line needs no line feed.
pub(crate) fn next_line() -> Result<Option<Line>, Failure> {
    read(&mut io::stdin().lock())
        .map_err(|error| Failure::input(format_args!("cannot read standard input: {error}")))
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_LINE {
        input.skip_until(b'\n')?;
        return Ok(Some(Line::TooLong));
    }
    Ok(Some(Line::Whole(line)))
}
