//! Writing a plain file whole or not at all, and a device or a pipe directly.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::resolved;

enum Target {
    /// Standard output, under another name.
    Stdout,
    /// A device or a pipe, which renaming would destroy.
    Device,
    /// A plain file at the end of any links. It need not exist, nor its folder.
    Plain(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Target> {
        match fs::metadata(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if path.to_string_lossy().ends_with(is_separator) => {
                Err(ErrorKind::IsADirectory.into())
            }
            Err(_) => Ok(Target::Plain(resolved(path))),
            Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => Ok(Target::Device),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::other("the file is read-only"))
            }
            Ok(_) => {
                let file = Handle::from_file(File::options().write(true).open(path)?)?;
                let is_stdout = Handle::stdout().is_ok_and(|stdout| stdout == file);
                Ok(if is_stdout { Target::Stdout } else { Target::Plain(resolved(path)) })
            }
        }
    }
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match Target::of(path)? {
        Target::Stdout => io::stdout().write_all(bytes).and(io::stdout().flush()),
        Target::Device => fs::write(path, bytes),
        Target::Plain(path) => {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut draft = draft(&path)?;
            draft.write_all(bytes)?;
            draft.commit()
        }
    }
}

/// Finds what would stop [`replace`], and changes nothing.
pub(super) fn rehearse(path: &Path) -> io::Result<()> {
    let Target::Plain(path) = Target::of(path)? else { return Ok(()) };
    let first_made = path.ancestors().find(|part| part.parent().is_some_and(Path::exists));
    draft(first_made.unwrap_or(&path))?.discard()
}

/// On Linux the draft has no name until it is whole, so even a killed process leaves nothing.
fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::try_preserve_owner(&mut options, true);
    options.open(path)
}
