//! Maps that were mended.

use canal_wfc::{GenerateError, Map, Mended};
use hexgeo::Hex;

use crate::output::Copied;
use crate::{Answer, Call, Entry, Refusal};

impl Call<'_> {
    pub(super) fn mended(&self, old: &Map, done: Result<Mended, GenerateError>) -> Answer<Mended> {
        let mut mended = done.map_err(|error| Refusal::of_solve(error, old.tileset()))?;
        mended.map = self.solved(mended.map);
        Ok(mended)
    }
}

class! {
    /// What came of mending a map.
    pub(super) MENDED: Mended as "Mended" = [CALLS] {}
}

const CALLS: &[Entry] = calls! { Mended, |mended, call|
    /// The cells whose tile, rotation or level changed, row by row.
    Getter changed() -> &[Hex] { &mended.changed }

    /// The new map.
    Method map() -> Copied<Map> { Copied(mended.map.clone()) }
};
