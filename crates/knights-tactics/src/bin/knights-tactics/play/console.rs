//! The terminal, or the pipes that stand in for it.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use anstream::AutoStream;
use clap::ColorChoice;
use hexgeo_files::cli::{self, Failure};
use hexgeo_files::text::{printable, shortened};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::lines::{self, Line};

/// The alternate screen has no scrollback in which to find the other player's board.
const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?1049l";
const CLEAR: &str = "\x1b[H\x1b[2J";

/// Room for text, in characters.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

pub(super) enum Input {
    Line(String),
    TooLong,
    /// The end of piped input, or Ctrl-D or Ctrl-C on a terminal.
    End,
}

/// On a terminal it redraws the whole screen; otherwise it appends to a transcript.
pub(super) struct Console {
    editor: Option<DefaultEditor>,
    has_colour: bool,
    /// Orders that were pasted with another, or typed at a pause.
    typed_ahead: VecDeque<String>,
}

impl Console {
    pub(super) fn open(colour: ColorChoice) -> Result<Self, Failure> {
        let has_colour = match colour {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        };
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_screen = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        let editor = is_screen.then(DefaultEditor::new).transpose()?;
        if is_screen {
            cli::print(ENTER_SCREEN)?;
        }
        Ok(Self { editor, has_colour, typed_ahead: VecDeque::new() })
    }

    pub(super) fn has_colour(&self) -> bool {
        self.has_colour
    }

    pub(super) fn is_screen(&self) -> bool {
        self.editor.is_some()
    }

    /// The screen's size now, if there is a screen.
    pub(super) fn size(&mut self) -> Option<Size> {
        let known = self.editor.as_mut()?.dimensions().filter(|&(c, r)| c > 0 && r > 0);
        let (columns, rows) = known.unwrap_or((80, 24));
        Some(Size { columns: columns.into(), rows: rows.into() })
    }

    /// Replaces the screen with these lines, or appends them to the transcript.
    pub(super) fn show(&self, lines: &[String]) -> Result<(), Failure> {
        let text: String = lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect();
        cli::print(if self.is_screen() { CLEAR.to_owned() + &text } else { text })
    }

    /// Says on a screen why the next drawing is slow to come.
    pub(super) fn wait_note(&self, note: &str) -> Result<(), Failure> {
        if self.is_screen() { cli::print(note) } else { Ok(()) }
    }

    /// Shows a long text a screen at a time.
    pub(super) fn page(&mut self, lines: &[String]) -> Result<(), Failure> {
        let Some(size) = self.size() else { return self.show(lines) };
        let lines = wrapped(lines, size.columns);
        let mut pages = lines.chunks(size.rows.saturating_sub(1).max(1)).peekable();
        while let Some(page) = pages.next() {
            self.show(page)?;
            let more = pages.peek().is_some();
            let prompt = if more { "[Enter: more, q: back to the board] " } else { "[Enter] " };
            if !self.pause(prompt)? {
                break;
            }
        }
        Ok(())
    }

    /// Waits for Enter, and says whether that came alone. Any order but `q` is kept for later.
    pub(super) fn pause(&mut self, prompt: &str) -> Result<bool, Failure> {
        let Input::Line(text) = self.read_text(prompt)? else { return Ok(false) };
        self.typed_ahead.extend(orders(&text).filter(|order| order != "q"));
        Ok(text.trim().is_empty())
    }

    pub(super) fn has_typed_ahead(&self) -> bool {
        !self.typed_ahead.is_empty()
    }

    pub(super) fn read(&mut self, prompt: &str) -> Result<Input, Failure> {
        if !self.has_typed_ahead() {
            match self.read_text(prompt)? {
                Input::Line(text) if self.is_screen() => self.typed_ahead.extend(orders(&text)),
                input => return Ok(input),
            }
        }
        Ok(Input::Line(self.typed_ahead.pop_front().unwrap_or_default()))
    }

    /// One line, or all the lines of a paste.
    fn read_text(&mut self, prompt: &str) -> Result<Input, Failure> {
        let Some(editor) = &mut self.editor else { return read_plainly(prompt) };
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line)?;
                Ok(Input::Line(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Input::End),
            // A key from a terminal that does not speak UTF-8.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Input::Line(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Forgets the lines typed so far, so that the next player cannot scroll through them.
    pub(super) fn forget(&mut self) -> Result<(), Failure> {
        Ok(self.editor.as_mut().map_or(Ok(()), DefaultEditor::clear_history)?)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        if self.is_screen() {
            // With the terminal gone there is nothing to restore.
            let _ = cli::print(LEAVE_SCREEN);
        }
    }
}

fn orders(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned)
}

fn read_plainly(prompt: &str) -> Result<Input, Failure> {
    cli::print(prompt)?;
    let input = match lines::next_line()? {
        Some(Line::Whole(bytes)) => {
            Input::Line(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
        }
        Some(Line::TooLong) => Input::TooLong,
        None => Input::End,
    };
    // Echo what no terminal has, so that the transcript reads as a game does.
    match &input {
        Input::Line(_) if io::stdin().is_terminal() && io::stdout().is_terminal() => {}
        Input::Line(line) => cli::print(format!("{}\n", printable(&shortened(line.trim(), 200))))?,
        Input::TooLong | Input::End => cli::print("\n")?,
    }
    Ok(input)
}

/// `lines`, broken to fit a width.
pub(super) fn wrapped(lines: &[String], columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.max(10)).subsequent_indent("  ");
    lines.iter().flat_map(|line| textwrap::wrap(line, &options)).map(Into::into).collect()
}
