use super::{MAX_BYTES, MAX_BYTES_LARGE, Node};
use crate::form::{At, Form, Key};
use crate::{Code, Report, Severity};

/// A kind of file: its name, its newest version and its size limit.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The value of the `format` key.
    pub name: &'static str,
    /// The version that this build writes, and the newest that it reads.
    pub version: u32,
    /// The size limit.
    pub max_bytes: usize,
    pub(crate) needs_header: bool,
}

impl Format {
    /// The keys that every file may have.
    pub(crate) const HEADER: &[&str] = &["format", "version", "$schema"];

    /// A format that people type, so `format` and `version` may be left out.
    pub const fn typed(name: &'static str) -> Format {
        Format { name, version: 1, max_bytes: MAX_BYTES, needs_header: false }
    }

    /// A format that programs write, so `format` and `version` must be there.
    pub const fn written(name: &'static str) -> Format {
        Format { needs_header: true, ..Format::typed(name) }
    }

    /// The same with versions up to `version`.
    #[must_use]
    pub const fn up_to(self, version: u32) -> Format {
        Format { version, ..self }
    }

    /// The same with the larger size limit.
    #[must_use]
    pub const fn large(self) -> Format {
        Format { max_bytes: MAX_BYTES_LARGE, ..self }
    }

    /// [`load`](super::load) with this format's size limit.
    pub fn load<T>(
        self,
        bytes: &[u8],
        read: impl FnOnce(Node<'_>) -> Option<T>,
    ) -> Result<(T, Report), Report> {
        super::load(bytes, self.max_bytes, read)
    }

    /// Another format or a newer version is the only problem noted, since the rest would be noise.
    pub(crate) fn check_header(self, node: Node<'_>) -> Option<()> {
        let Format { name, version: known, .. } = self;
        let [format, version] =
            ["format", "version"].map(|key| node.peek(key).filter(|value| !value.is_null()));
        if let Some(format) = format.filter(|format| !format.spells(name)) {
            let message = format!("expected {name}, found {}", format.found());
            let near = format.as_text().and_then(|text| super::nearest(text, [name]));
            At::from(format).note(Severity::Error, Code::WrongFormat, || (message, near));
            return None;
        }
        if let Some(newer) = version.filter(|version| version.as_int() > Some(known.into())) {
            let message = format_args!(
                "{name} version {} is newer than this build, which reads up to version {known}; \
                 update the program",
                newer.found()
            );
            return At::from(newer).fail(Code::Version, message);
        }
        version.map(|version| u32::decode_within(version, &Key::ANY.range(1..=known)));
        if self.needs_header && format.is_none() {
            let message = format_args!("the key \"format\" is missing; expected \"{name}\"");
            return At::from(node).fail(Code::Missing, message);
        }
        if self.needs_header && version.is_none() {
            node.missing("version");
        }
        Some(())
    }
}
