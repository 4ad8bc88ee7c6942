//! From `jsonc_parser`'s tokens to a [`Tree`].
//!
//! That crate's own tree is several times larger, and is whole before our limits could be checked.

use std::borrow::Cow;
use std::fmt::Display;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::reading::error_at;
use super::tree::{Data, Open, Slot, Tree};
use super::{MAX_DEPTH, MAX_VALUES};
use crate::path::Path;
use crate::text::shortened;
use crate::{Code, Report};

const OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_hexadecimal_numbers: false,
    allow_non_finite_numbers: false,
    // These would drop the backslashes of a Windows path without a word.
    allow_extended_string_escapes: false,
};

pub(super) fn parse(text: &str) -> Result<Tree, Report> {
    let mut parser = Parser::new(text, 0, Tree::default());
    let Some(first) = parser.token_or_end()? else {
        return Err(parser.error(Code::Syntax, 0, "the file is empty; expected JSON"));
    };
    // A list at the top is often no format at all; an object is sure to be read.
    parser.folds_from = usize::from(first == Token::OpenBrace);
    parser.value(first, Some(Slot::default()))?;
    match parser.token_or_end()? {
        None => Ok(parser.tree),
        Some(_) => Err(parser.unexpected("the end of the file")),
    }
}

/// The tree of the value that [`parse`] checked and folded at `offset`.
pub(super) fn unfold(text: &str, offset: usize, path: Path) -> Tree {
    let mut parser = Parser::new(text, offset, Tree::at(path));
    let parsed = parser.token().and_then(|first| parser.value(first, Some(Slot::default())));
    parsed.expect("the text has been parsed before");
    parser.tree
}

struct Parser<'t> {
    text: &'t str,
    scanner: Scanner<'t>,
    /// The byte of `text` at which the scanner started.
    base: usize,
    tree: Tree,
    values: usize,
    /// For each open array or object, outermost first, the index or key that is being parsed.
    way: Vec<(u32, Option<Cow<'t, str>>)>,
    /// The least depth at which an array or object may be folded.
    folds_from: usize,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str, base: usize, tree: Tree) -> Parser<'t> {
        let scanner = Scanner::new(&text[base..], &OPTIONS);
        Parser { text, scanner, base, tree, values: 0, way: Vec::new(), folds_from: 1 }
    }

    /// An error in the innermost array or object that is open.
    fn error(&self, code: Code, offset: usize, message: impl Display) -> Report {
        let outer = &self.way[..self.way.len().saturating_sub(1)];
        let path = outer.iter().fold(Path::default(), |path, (index, key)| match key {
            Some(key) => path.key(key.to_string()),
            None => path.index(*index as usize),
        });
        error_at(&self.text[..self.text.floor_char_boundary(offset)], code, path, message)
    }

    fn unexpected(&self, expected: &str) -> Report {
        let [start, end] =
            [self.scanner.token_start(), self.scanner.token_end()].map(|at| self.base + at);
        let found = shortened(self.text.get(start..end).unwrap_or_default(), 40);
        self.error(Code::Syntax, start, format_args!("expected {expected}, found `{found}`"))
    }

    #[cold]
    fn unscannable(&self, error: &ParseError) -> Report {
        let start = self.base + error.range().start;
        let rest = self.text.get(start..).unwrap_or_default();
        let hint = match rest.chars().next() {
            Some('“' | '”' | '‘' | '’') => "; use straight quotes (\")",
            Some('\\') => "; write a backslash as \\\\",
            Some('#') => "; start a comment with //",
            Some('\0') => {
                "; the file is UTF-16 without a byte order mark, UTF-32 or not text; save it as UTF-8"
            }
            _ => "",
        };
        let found = shortened(rest.lines().next().unwrap_or_default(), 20);
        let message = format!("not valid JSON: {} at `{found}`{hint}", error.kind());
        self.error(Code::Syntax, start, message)
    }

    /// Inlined, because handing a token back costs more than scanning it.
    #[inline(always)]
    fn token_or_end(&mut self) -> Result<Option<Token<'t>>, Report> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.unscannable(&error)),
            }
        }
    }

    #[inline(always)]
    fn token(&mut self) -> Result<Token<'t>, Report> {
        let message = "the file ends too early: it is cut off, or a closing bracket is missing";
        self.token_or_end()?.ok_or_else(|| self.error(Code::Syntax, self.text.len(), message))
    }

    /// Parses a value, and keeps it if it has a `slot`. Recurses no deeper than the nesting limit.
    fn value(&mut self, token: Token<'t>, slot: Option<Slot>) -> Result<(), Report> {
        let data = match token {
            Token::Number(_) | Token::String(_) if slot.is_none() => Data::Null,
            Token::Null => Data::Null,
            Token::Boolean(value) => Data::Bool(value),
            Token::Number(text) => self.tree.number(self.text, text),
            Token::String(text) => Data::Text(self.tree.keep(self.text, &text)),
            Token::OpenBracket => Data::Array { len: 0, end: 0 },
            Token::OpenBrace => Data::Object { len: 0, end: 0 },
            Token::Word(_) => {
                return Err(self.unexpected("a number, true, false, null or text in quotes"));
            }
            _ => return Err(self.unexpected("a value")),
        };
        let offset = self.base + self.scanner.token_start();
        let nests = matches!(data, Data::Array { .. } | Data::Object { .. });
        self.values += 1;
        if self.values > MAX_VALUES {
            let message = format_args!("the file has more than the limit of {MAX_VALUES} values");
            return Err(self.error(Code::TooLarge, offset, message));
        } else if nests && self.way.len() == MAX_DEPTH {
            return Err(self.error(Code::TooLarge, offset, super::too_deep()));
        }
        let open = slot.map(|slot| self.tree.add(slot, data, offset));
        if nests { self.items(open, matches!(data, Data::Array { .. })) } else { Ok(()) }
    }

    fn items(&mut self, whole: Option<Open>, is_list: bool) -> Result<(), Report> {
        let (close, after_item) = match is_list {
            true => (Token::CloseBracket, "`,` or `]`"),
            false => (Token::CloseBrace, "`,` or `}`"),
        };
        let (depth, mut open, mut len) = (self.way.len(), whole, 0);
        self.way.push((0, None));
        loop {
            while is_list && self.plain_numbers(open, &mut len) {
                open.take_if(|open| depth >= self.folds_from && self.tree.fold(*open));
            }
            let mut token = self.token()?;
            if token == close {
                break;
            }
            let mut slot = open.map(|open| open.item(len));
            self.way[depth].0 = len;
            if !is_list {
                let key = self.key(token)?;
                slot = open.map(|open| self.tree.member(open, self.text, &key));
                self.way[depth].1 = Some(key);
                token = self.token()?;
            }
            self.value(token, slot)?;
            len += 1;
            open.take_if(|open| depth >= self.folds_from && self.tree.fold(*open));
            match self.token()? {
                Token::Comma => {}
                token if token == close => break,
                _ => return Err(self.unexpected(after_item)),
            }
        }
        self.way.pop();
        whole.inspect(|whole| self.tree.close(*whole, len));
        Ok(())
    }

    /// Takes a key and its colon.
    fn key(&mut self, token: Token<'t>) -> Result<Cow<'t, str>, Report> {
        let key = match token {
            Token::String(key) => key,
            Token::Word(key) => Cow::Borrowed(key),
            _ => return Err(self.unexpected("a key in quotes")),
        };
        match self.token()? {
            Token::Colon => Ok(key),
            _ => Err(self.unexpected("`:` after the key")),
        }
    }

    /// Takes a stretch such as `12,0,7,` past the scanner, since a large map is little else. Says
    /// whether there was any.
    fn plain_numbers(&mut self, list: Option<Open>, len: &mut u32) -> bool {
        let from = self.base + self.scanner.token_end();
        let (mut start, mut value, before) = (from, 0, *len);
        let stretch =
            self.text.as_bytes()[from..].iter().take((MAX_VALUES - self.values).min(4096));
        for (at, &byte) in (from..).zip(stretch) {
            match (byte, at - start) {
                (b'0'..=b'9', digits @ ..9) if digits == 0 || value > 0 => {
                    value = value * 10 + i32::from(byte - b'0');
                }
                (b',', 1..) => {
                    list.map(|list| self.tree.add(list.item(*len), Data::Int(value), start));
                    (start, value, *len) = (at + 1, 0, *len + 1);
                }
                _ => break,
            }
        }
        if start > from {
            self.values += (*len - before) as usize;
            (self.scanner, self.base) = (Scanner::new(&self.text[start..], &OPTIONS), start);
        }
        start > from
    }
}
