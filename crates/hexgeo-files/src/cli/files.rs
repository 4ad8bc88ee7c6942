//! The guard that keeps a command's outputs off its inputs and off each other.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Failure, is_stream, name_of, replace, unwritable};

/// Everything that one command reads and writes. `-` is standard input or output.
#[derive(Clone, Debug, Default)]
#[must_use = "call `check` before any work"]
pub struct Files {
    inputs: Vec<PathBuf>,
    /// Each with the place among `inputs` of the one that it may replace.
    outputs: Vec<(PathBuf, Option<usize>)>,
}

impl Files {
    /// Adds files that are read.
    pub fn inputs(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Files {
        self.inputs.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// Adds files that are written.
    pub fn outputs(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Files {
        self.outputs.extend(paths.into_iter().map(|path| (path.as_ref().to_owned(), None)));
        self
    }

    /// Adds an input, and the output that is its update in the same format and so may replace it.
    pub fn update(mut self, input: impl AsRef<Path>, output: impl AsRef<Path>) -> Files {
        self.outputs.push((output.as_ref().to_owned(), Some(self.inputs.len())));
        self.inputs([input])
    }

    /// Refuses an output that is an input or another output, by any link, or that cannot be
    /// written. It changes no file.
    pub fn check(&self) -> Result<(), Failure> {
        if self.inputs.iter().filter(|path| is_stream(path)).count() > 1 {
            return Err(Failure::usage("only one file can be read from standard input"));
        }
        let mut earlier: Vec<Place> = Vec::new();
        for (path, replaces) in &self.outputs {
            let place = Place::of(path, Handle::stdout);
            let name = if is_stream(path) { "standard output".to_owned() } else { name_of(path) };
            let others = self.inputs.iter().enumerate().filter(|(at, _)| Some(*at) != *replaces);
            let mut inputs = others.map(|(_, input)| Place::of(input, Handle::stdin));
            if matches!(place, Place::File(_)) && inputs.any(|input| input == place) {
                return Err(Failure::usage(format!("{name} is an input; write to another file")));
            }
            if place != Place::Device && earlier.contains(&place) {
                return Err(Failure::usage(format!(
                    "two results would go to {name}; give each a file of its own"
                )));
            }
            if earlier.iter().any(|other| other.is_within(&place) || place.is_within(other)) {
                return Err(Failure::usage(format!(
                    "{name} needs a file and a folder of one name"
                )));
            }
            if !is_stream(path) {
                replace::rehearse(path).map_err(|error| unwritable(path, &error))?;
            }
            earlier.push(place);
        }
        Ok(())
    }
}

/// What a path leads to.
#[derive(PartialEq)]
enum Place {
    File(Handle),
    /// A file that does not exist yet, or cannot be opened.
    Name(PathBuf),
    /// A standard stream that is not a file.
    Stream,
    /// Nothing replaces a device, such as /dev/null.
    Device,
}

impl Place {
    fn of(path: &Path, stream: fn() -> std::io::Result<Handle>) -> Place {
        if is_stream(path) {
            let is_file =
                |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
            return stream().ok().filter(is_file).map_or(Place::Stream, Place::File);
        }
        // Opening a pipe would wait for its other end.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Place::Device;
        }
        let path = resolved(path);
        Handle::from_path(&path).map_or(Place::Name(path), Place::File)
    }

    fn is_within(&self, folder: &Place) -> bool {
        matches!((self, folder), (Place::Name(path), Place::Name(folder)) if path.starts_with(folder))
    }
}

/// Whether two paths lead to one plain file, by any link. The file need not exist.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(|path| Place::of(path, Handle::stdin));
    matches!(a, Place::File(_) | Place::Name(_)) && a == b
}

/// An absolute path without links or `..`. It need not exist.
pub fn resolved(path: &Path) -> PathBuf {
    soft_canonicalize::soft_canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
