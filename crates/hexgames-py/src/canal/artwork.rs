//! Tiles' own pictures.

use hexgames_calls::Refusal;
use hexgeo_files::{Code, json};
use pyo3::prelude::*;

use crate::argument::read;
use crate::error::Result;
use crate::source::Source;
use crate::values::Value;

/// The PNG files that tiles name as their `image`.
#[pyclass(module = "hexgames.canal")]
pub(crate) struct Artwork(canal_wfc::Artwork);

impl Artwork {
    /// The images of an argument that may be `None`.
    pub(super) fn of(artwork: Option<&Value<'_>>) -> Result<canal_wfc::Artwork> {
        match artwork.map(|artwork| artwork.cast::<Self>()) {
            None => Ok(canal_wfc::Artwork::new()),
            Some(Ok(artwork)) => Ok(artwork.try_borrow().map_err(PyErr::from)?.0.clone()),
            Some(Err(error)) => Err(Refusal::of_argument("artwork", Code::WrongType, error).into()),
        }
    }
}

#[pymethods]
impl Artwork {
    #[new]
    fn new() -> Self {
        Self(canal_wfc::Artwork::new())
    }

    /// Adds a file, by its bytes or its path, for the tiles whose `image` is spelled like this.
    fn add<'py>(
        mut this: PyRefMut<'py, Self>,
        image: &Value<'_>,
        png: &Value<'_>,
    ) -> Result<PyRefMut<'py, Self>> {
        let png = Source::file("png", png, json::MAX_BYTES_LARGE)?;
        this.0.insert(read::<String>("image", image)?, &png.bytes)?;
        Ok(this)
    }
}
