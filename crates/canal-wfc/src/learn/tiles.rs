//! Making a tile set of a sample's patterns, with the sample's art.

use std::collections::BTreeSet;

use hexgeo::{Orientation, Rotation};
use hexgeo_files::form::At;
use hexgeo_files::text::{quoted, shortened};
use hexgeo_files::tiled::{Gid, Picture};
use hexgeo_files::{Code, Report};
use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::patterns::Model;
use super::sample::Samples;
use crate::{Config, HexInImage, Image, Shape, Tile, TileSet, TileSetBuilder, TileSpec};

/// The tag of all tiles that show this stack of a sample's tiles.
pub(crate) fn stack_tag(gids: &[Gid]) -> String {
    let shown: Vec<String> =
        gids.iter().filter(|gid| gid.id() != 0).map(|gid| gid.0.to_string()).collect();
    format!("gid{}", shown.join("+"))
}

/// What all tiles that show one symbol have in common.
struct Face {
    label: String,
    tags: Vec<String>,
    meta: Map<String, Value>,
    images: Vec<Image>,
}

/// The art and the data of a sample's symbols.
pub(super) struct Faces {
    faces: Vec<Face>,
    /// Where the hex lies in most images.
    hex: HexInImage,
}

impl Faces {
    pub(super) fn new(samples: &Samples<'_>, at: &At<'_>) -> Option<Self> {
        let face = |gids: &Vec<Gid>| Face::new(samples, gids, at);
        let mut faces: Vec<Face> = samples.symbols.iter().map(face).collect::<Option<_>>()?;
        let mut counts: IndexMap<HexInImage, usize> = IndexMap::new();
        let hexes = faces.iter().flat_map(|face| &face.images).filter_map(Image::hex_in_image);
        // The set's hex gives the size of the grid, which a stretched image's does not.
        let ([width, height], side) = samples.maps[0].hex_size();
        hexes
            .filter(|hex| (hex.width, hex.height) == (width, height))
            .for_each(|hex| *counts.entry(hex).or_default() += 1);
        let usual = counts.into_iter().max_by_key(|&(_, count)| count).map(|(hex, _)| hex);
        for image in faces.iter_mut().flat_map(|face| &mut face.images) {
            image.hex.take_if(|hex| Some(*hex) == usual);
        }
        let hex = HexInImage {
            side: Some(side),
            ..usual.unwrap_or(HexInImage::new(0, 0, width, height))
        };
        Some(Self { faces, hex })
    }

    /// The set of `model`. Without `samples`, it has only what the solver needs.
    pub(super) fn tileset(
        &self,
        model: &Model,
        name: &str,
        samples: Option<&Samples<'_>>,
    ) -> Result<TileSet, Report> {
        let socket = |number: usize| format!("s{number}");
        let used: BTreeSet<usize> = model.tiles.iter().flat_map(|tile| tile.sockets).collect();
        let mut set = used
            .into_iter()
            .map(socket)
            .fold(TileSetBuilder::new(name), TileSetBuilder::with_socket);
        set = model.mates.iter().fold(set, |set, &[a, b]| set.with_mates(socket(a), socket(b)));
        let most =
            model.tiles.iter().map(|tile| f64::from(tile.count)).fold(Tile::MAX_WEIGHT, f64::max);
        for (number, tile) in model.tiles.iter().enumerate() {
            let face = &self.faces[tile.symbol as usize];
            let mut spec =
                TileSpec::new(format!("{}_{number}", face.label), tile.sockets.map(socket))
                    .with_weight(f64::from(tile.count) / most * Tile::MAX_WEIGHT)
                    .with_rotations([Rotation::ZERO]);
            if let (Some(_), [image, overlays @ ..]) = (samples, &face.images[..]) {
                spec = spec
                    .with_tags(&face.tags)
                    .with_meta(face.meta.clone().into())
                    .with_image(image.clone());
                spec = overlays.iter().cloned().fold(spec, TileSpec::with_overlay);
            }
            set = set.with_tile(spec);
        }
        if let Some(samples) = samples {
            set = set
                .with_hex_in_image(self.hex)
                .with_orientation(samples.maps[0].orientation())
                .with_tiled_source(samples.source())
                .with_defaults(larger_than(samples, 1024));
        }
        set.build()
    }
}

/// A request for a map twice as wide and high as the largest sample, and of up to `most` a side.
pub(super) fn larger_than(samples: &Samples<'_>, most: usize) -> Config {
    let side = |axis: usize| {
        samples.maps.iter().map(|map| 2 * map.size()[axis]).fold(32, usize::max).min(most) as u32
    };
    let shape = match samples.maps[0].orientation() {
        Orientation::Pointy => Shape::rectangle(side(0), side(1)),
        Orientation::Flat => Shape::flat_rectangle(side(0), side(1)),
    };
    Config::new(shape).without_rules()
}

impl Face {
    fn new(samples: &Samples<'_>, gids: &[Gid], at: &At<'_>) -> Option<Self> {
        let (mut meta, mut images, mut names) = (Map::new(), Vec::new(), Vec::new());
        for &gid in gids.iter().filter(|gid| gid.id() != 0) {
            let tile = samples.tile(gid)?;
            let Some(picture) = tile.picture() else {
                let (id, set) = (tile.id, quoted(tile.tileset.name()));
                let message = format!(
                    "tile {id} of the tile set {set} has no image file with a size; save the set in Tiled"
                );
                return at.fail(Code::Missing, message);
            };
            images.push(image(picture, gid, samples.maps[0].hex_size().0));
            let properties = tile.properties();
            let terrain = properties.get("terrain").and_then(Value::as_str).unwrap_or_default();
            names.extend(
                [terrain, tile.class()].map(|name| shortened(name.trim(), 40).into_owned()),
            );
            meta.extend(properties);
        }
        // These are not for tags of a set's own.
        names.retain(|name| !["", "wet", "dry"].contains(&&name[..]) && !name.starts_with('#'));
        meta.remove("gids");
        meta.insert("gid".into(), gids.iter().find(|gid| gid.id() != 0)?.0.into());
        if gids.len() > 1 {
            meta.insert("gids".into(), gids.iter().map(|gid| gid.0).collect());
        }
        let label = names.last().cloned().unwrap_or(stack_tag(gids));
        Some(Self {
            label,
            tags: [stack_tag(gids)].into_iter().chain(names).collect(),
            meta,
            images,
        })
    }
}

/// Tiled puts the bottom left corner of a picture on that of its hex's box.
fn image(picture: Picture<'_>, gid: Gid, [width, height]: [u32; 2]) -> Image {
    let ([.., across, down], [right, lower]) = (picture.part, picture.offset);
    let hex = match picture.fills_hex {
        true => HexInImage::new(-right, -lower, across.max(2), down.max(2)),
        false => HexInImage::new(-right, down as i32 - height as i32 - lower, width, height),
    };
    Image {
        part: Some(picture.part).filter(|_| !picture.is_whole),
        hex: Some(hex),
        mirrored: gid.is_mirrored(),
        rotation: gid.rotation(),
        ..Image::new(picture.path)
    }
}
