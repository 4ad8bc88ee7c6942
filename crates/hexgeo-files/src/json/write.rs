//! Writing JSON that is short, easy to read and safe to print.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::text::printable;

/// An array or object stays on one line if it takes at most this many bytes without spaces.
const INLINE_BYTES: usize = 110;

/// `value` on one line, without spaces or a line break.
///
/// # Panics
///
/// If `value` has no JSON form, such as a map whose keys are structs. That depends on the type, not
/// on any input.
pub fn to_line<T: Serialize + ?Sized>(value: &T) -> String {
    let line = serde_json::to_string(value).expect("the type has a JSON form");
    // serde_json leaves some control characters as they are; spelled out, they are JSON escapes.
    if line.bytes().all(|byte| byte < 0x7f) { line } else { printable(&line).into_owned() }
}

/// `value` indented, with a final line break. Short arrays and objects take one line each, as do
/// arrays of numbers of any length.
///
/// # Panics
///
/// As [`to_line`] does.
pub fn to_string<T: Serialize + ?Sized>(value: &T) -> String {
    let (line, mut out) = (RefCell::default(), Vec::new());
    let (breaks, open) = (Vec::new(), Vec::new());
    let layout = Layout { out: &mut out, line: &line, breaks, open, long: 0, spaces: 0 };
    let written = value.serialize(&mut Serializer::with_formatter(Shared(&line), layout));
    written.expect("the type has a JSON form");
    out.append(&mut line.into_inner());
    out.push(b'\n');
    String::from_utf8(out).expect("JSON is text")
}

/// Writes on one line, and notes where that must be broken, since only the end of an array or an
/// object shows whether it is short.
struct Layout<'a> {
    /// The text whose layout is settled.
    out: &'a mut Vec<u8>,
    /// The rest.
    line: &'a RefCell<Vec<u8>>,
    breaks: Vec<Break>,
    open: Vec<Open>,
    /// How many of `open`, from the outermost, are known to be long.
    long: usize,
    /// How many spaces have followed commas and colons.
    spaces: usize,
}

struct Break {
    at: usize,
    depth: usize,
}

/// An array or an object that has begun, with the counts that stood before it.
struct Open {
    start: usize,
    breaks: usize,
    spaces: usize,
    is_numbers: bool,
}

impl Layout<'_> {
    fn begin(&mut self, bracket: u8) -> io::Result<()> {
        self.holds_more_than_numbers();
        let (start, breaks) = (self.line.borrow().len(), self.breaks.len());
        self.open.push(Open { start, breaks, spaces: self.spaces, is_numbers: true });
        self.line.borrow_mut().push(bracket);
        Ok(())
    }

    fn holds_more_than_numbers(&mut self) {
        if let Some(open) = self.open.last_mut() {
            open.is_numbers = false;
        }
    }

    fn separate(&mut self, mark: u8) {
        self.line.borrow_mut().extend([mark, b' ']);
        self.spaces += 1;
    }

    fn may_break(&mut self) {
        self.breaks.push(Break { at: self.line.borrow().len(), depth: self.open.len() });
    }

    fn item(&mut self, is_first: bool) -> io::Result<()> {
        if !is_first {
            self.separate(b',');
        }
        self.may_break();
        Ok(())
    }

    fn end(&mut self, bracket: u8) -> io::Result<()> {
        let open = self.open.pop().expect("only what has begun ends");
        self.may_break();
        let mut line = self.line.borrow_mut();
        line.push(bracket);
        let is_short = self.open.len() >= self.long
            && line.len() - open.start - (self.spaces - open.spaces) <= INLINE_BYTES;
        if is_short || open.is_numbers {
            self.breaks.truncate(open.breaks);
        }
        if !is_short && open.is_numbers {
            let mut numbers = line.split_off(open.start);
            numbers.retain(|&byte| byte != b' ');
            line.append(&mut numbers);
            self.spaces = open.spaces;
        } else if !is_short {
            self.settle(&mut line);
        }
        Ok(())
    }

    /// Whatever holds something long is long too, so every break so far stands.
    fn settle(&mut self, line: &mut Vec<u8>) {
        let mut copied = 0;
        for Break { at, depth } in self.breaks.drain(..) {
            self.out.extend_from_slice(line[copied..at].trim_ascii_end());
            self.out.push(b'\n');
            self.out.resize(self.out.len() + 2 * depth, b' ');
            copied = at;
        }
        self.out.extend_from_slice(&line[copied..]);
        line.clear();
        self.long = self.open.len();
    }
}

impl Formatter for Layout<'_> {
    fn begin_array<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.begin(b'[')
    }

    fn end_array<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.end(b']')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.begin(b'{')
    }

    fn end_object<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.end(b'}')
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, _: &mut W, first: bool) -> io::Result<()> {
        self.item(first)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, _: &mut W, first: bool) -> io::Result<()> {
        self.item(first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.separate(b':');
        Ok(())
    }

    fn begin_string<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.holds_more_than_numbers();
        to.write_all(b"\"")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        to.write_all(printable(text).as_bytes())
    }
}

/// Lets the serializer write to the line that the [`Layout`] measures.
struct Shared<'a>(&'a RefCell<Vec<u8>>);

impl Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
