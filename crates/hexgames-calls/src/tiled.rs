//! Maps from the Tiled editor, as arguments.

use std::collections::BTreeMap;

use hexgeo_files::TiledMap;

use crate::{Answer, Type};

/// The text of each tile set or template that has a file of its own, by its path from the map's.
pub(crate) type Files = BTreeMap<String, String>;

arguments!(Files => Type::Shape("Files"));

/// Reads the text of a `.tmx` or `.tmj` file.
pub(crate) fn read(map: &str, files: Option<&Files>) -> Answer<TiledMap> {
    let open = |path: &str| {
        let text = files.and_then(|files| files.get(path)).ok_or("give its text in `files`")?;
        Ok(text.clone().into_bytes())
    };
    Ok(TiledMap::read(map, open)?)
}
