//! Reading the arguments of a call. Each problem starts with the argument's name.

use hexgeo_files::form::{At, Form};
use hexgeo_files::{Report, json};

use crate::Answer;

/// Reads an argument as a file's value is read, but a misspelt key is an error.
pub fn read<T: Form>(name: &str, bytes: &[u8]) -> Answer<T> {
    with(name, bytes, |node| node.read())
}

/// Reads the name of something shipped.
pub fn shipped<T>(bytes: &[u8], names: &[&str], find: impl FnOnce(&str) -> Option<T>) -> Answer<T> {
    with("name", bytes, |node| {
        let name: String = node.read()?;
        let (known, found) = (json::list(names.iter().copied()), node.found());
        let message = format!("expected {known}, or a file, found {found}");
        find(&name).or_else(|| At::from(node).unknown(message, &name, names.iter().copied()))
    })
}

/// Reads an argument with `read`.
pub fn with<T>(
    name: &str,
    bytes: &[u8],
    read: impl FnOnce(json::Node<'_>) -> Option<T>,
) -> Answer<T> {
    match json::load(bytes, json::MAX_BYTES, read) {
        Ok((value, report)) if report.is_empty() => Ok(value),
        Ok((_, report)) | Err(report) => {
            let problems = report.into_strict().into_iter().map(|problem| problem.about(name));
            Err(problems.collect::<Report>().into())
        }
    }
}
