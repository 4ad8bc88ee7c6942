//! Opening a Tiled map with the files that it names.

use std::path::{Path, PathBuf};

use super::{Failure, accept, name_of, read_file};
use crate::{Report, TiledMap, json};

/// Reads a Tiled map. Also gives each file that it names, for the guard.
pub fn read_tiled(path: &Path) -> Result<(TiledMap, Vec<PathBuf>), Failure> {
    parse_tiled(path, &read_file(path, TiledMap::MAX_BYTES)?)
}

/// [`read_tiled`], for a file that has been read already.
pub fn parse_tiled(path: &Path, bytes: &[u8]) -> Result<(TiledMap, Vec<PathBuf>), Failure> {
    let beside = |name: &str| path.with_file_name(".").join(name.replace('\\', "/"));
    let mut named = Vec::new();
    let open = |name: &str| {
        let file = beside(name);
        named.push(file.clone());
        // Opening a pipe would wait for ever.
        if !file.is_file() {
            return Err(format!("there is no file {}", name_of(&file)));
        }
        read_file(&file, json::MAX_BYTES).map_err(|failure| match failure {
            Failure::Input(reason) => reason,
            _ => "it cannot be read".to_owned(),
        })
    };
    let map = TiledMap::read(bytes, open);
    let map = accept(path, false, map.map(|map| (map, Report::new())))?.with_paths(|name| {
        named.push(beside(name));
        name.to_owned()
    });
    Ok((map, named))
}
