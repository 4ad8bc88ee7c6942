//! Samples as a designer might paint them in Tiled.

use canal_wfc::OddR;
use canal_wfc::hexgeo::{OddQ, Rng};

use super::*;

/// A hex map of gids, with an image of each in `art.png`.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) side: i32,
    pub(super) flat: bool,
    pub(super) layers: Vec<Vec<u32>>,
}

/// Smooth values from 0 to 1, which change over about `size` cells.
fn noise(seed: u64, size: f64) -> impl Fn(Hex) -> f64 {
    move |cell| {
        let at = Layout::pointy(1.0 / 3.0_f64.sqrt() / size).centre(cell);
        let corner = |dx: f64, dy: f64| {
            let key = ((at.x.floor() + dx) as i64 * 1009 + (at.y.floor() + dy) as i64) as u64;
            f64::from(Rng::new(seed).with_stream(key).below(1000)) / 1000.0
        };
        let mix = |a: f64, b: f64, t: f64| a + (b - a) * t * t * (3.0 - 2.0 * t);
        let (x, y) = (at.x - at.x.floor(), at.y - at.y.floor());
        mix(
            mix(corner(0.0, 0.0), corner(1.0, 0.0), x),
            mix(corner(0.0, 1.0), corner(1.0, 1.0), x),
            y,
        )
    }
}

fn band(value: f64, limits: &[f64]) -> u32 {
    1 + limits.iter().filter(|&&limit| value >= limit).count() as u32
}

impl Sample {
    pub(super) fn painted(side: i32, flat: bool, paint: impl FnMut(Hex) -> u32) -> Self {
        let mut sample = Self { side, flat, layers: Vec::new() };
        sample.layers.push(sample.cells().into_iter().map(paint).collect());
        sample
    }

    /// Row by row.
    pub(super) fn cells(&self) -> Vec<Hex> {
        let at = |index: i32| match self.flat {
            true => Hex::from(OddQ::new(index % self.side, index / self.side)),
            false => OddR::new(index % self.side, index / self.side).into(),
        };
        (0..self.side * self.side).map(at).collect()
    }

    /// Sea, shore, grass, forest and peaks, in bands of height.
    pub(super) fn coast(seed: u64) -> Self {
        let height = noise(seed, 7.0);
        Self::painted(40, false, |cell| band(height(cell), &[0.35, 0.47, 0.65, 0.8]))
    }

    /// Lakes, woods and rocks that owe nothing to each other, on flat-top hexes.
    pub(super) fn patches(seed: u64) -> Self {
        let [lakes, woods, rocks] =
            [(0, 6.0), (1, 4.0), (2, 2.0)].map(|(n, size)| noise(3 * seed + n, size));
        Self::painted(40, true, |cell| match () {
            () if lakes(cell) > 0.7 => 1,
            () if woods(cell) > 0.6 => 4,
            () if rocks(cell) > 0.82 => 5,
            () => 3,
        })
    }

    /// Grass with winding roads, each cell showing the sides that its road leaves by.
    pub(super) fn roads(seed: u64) -> Self {
        let (mut rng, mut sides) = (Rng::new(seed), std::collections::HashMap::<Hex, u32>::new());
        for road in 0..7 {
            let (start, mut heading) = match road % 2 {
                0 => (OddR::new(-1, rng.between(2, 37)), Direction::East),
                _ => (OddR::new(rng.between(2, 37), -1), Direction::SouthEast),
            };
            let (mut cell, general) = (Hex::from(start), heading);
            for _ in 0..60 {
                if rng.chance(1, 3) {
                    let veer = canal_wfc::Rotation::wrapping(rng.between(-1, 1));
                    heading = if heading == general { general.rotated(veer) } else { general };
                }
                *sides.entry(cell).or_default() |= 1 << heading.index();
                cell = cell.neighbour(heading);
                *sides.entry(cell).or_default() |= 1 << heading.opposite().index();
            }
        }
        Self::painted(40, false, |cell| sides.get(&cell).map_or(3, |sides| 10 + sides))
    }

    /// Walled rooms and corridors in rock.
    pub(super) fn rooms(seed: u64) -> Self {
        let (mut rng, mut floor, mut last) =
            (Rng::new(seed), std::collections::HashSet::new(), None);
        for room in 0..16 {
            let [col, row] = [room % 4, room / 4].map(|at| 10 * at + rng.between(3, 6));
            let (centre, radius) = (Hex::from(OddR::new(col, row)), rng.between(1, 3));
            let near = (-3..=3).flat_map(|q| (-3..=3).map(move |r| Hex::new(q, r)));
            floor.extend(near.filter(|it| it.length() <= radius as u32).map(|it| centre + it));
            let mut cell = last.replace(centre).filter(|_| room % 4 > 0).unwrap_or(centre);
            while cell != centre {
                cell = Direction::ALL
                    .map(|side| cell.neighbour(side))
                    .into_iter()
                    .min_by_key(|it| it.distance(centre))
                    .unwrap();
                floor.insert(cell);
            }
        }
        let is_wall =
            |cell: Hex| Direction::ALL.iter().any(|&side| floor.contains(&cell.neighbour(side)));
        Self::painted(40, false, |cell| {
            if floor.contains(&cell) {
                2
            } else if is_wall(cell) {
                5
            } else {
                6
            }
        })
    }

    /// Land and sea, with trees and houses scattered on a second layer.
    pub(super) fn village(seed: u64) -> Self {
        let (height, mut rng) = (noise(seed, 8.0), Rng::new(seed));
        let mut sample = Self::painted(40, false, |cell| band(height(cell), &[0.3, 0.42]));
        let above =
            |&ground: &u32| if ground == 3 && rng.chance(1, 6) { 7 + rng.below(2) } else { 0 };
        sample.layers.push(sample.layers[0].iter().map(above).collect());
        sample
    }

    /// Ten terrains, each painted with any of ten tiles.
    pub(super) fn varied(side: i32) -> Self {
        let (height, mut rng) = (noise(1, 24.0), Rng::new(1));
        Self::painted(side, false, |cell| 1 + 10 * (height(cell) * 10.0) as u32 + rng.below(10))
    }

    /// Writes `NAME.tmx`, with a tile set in another folder. Each image is 10 pixels taller than
    /// its hex.
    pub(super) fn save(&self, studio: &Studio, name: &str) {
        let orientation = if self.flat { Orientation::Flat } else { Orientation::Pointy };
        let [width, height] = if self.flat { [16, 14] } else { [14, 16] };
        let regular = Layout::new(orientation, 1.0).bounds([Hex::ORIGIN]).unwrap();
        let layout = Layout::new(orientation, 1.0)
            .with_scale(f64::from(width) / regular.width(), f64::from(height) / regular.height())
            .with_origin(Point::new(f64::from(width) / 2.0, f64::from(height) / 2.0 + 10.0));
        let (across, down) = (width + 2, height + 12);
        let mut sheet = Pixmap::new(10 * across, 10 * down).unwrap();
        for (index, pixel) in (0_u32..).zip(sheet.pixels_mut()) {
            let (x, y) = (index % (10 * across), index / (10 * across));
            let gid = 1 + x / across + 10 * (y / down);
            let at = Point::new(f64::from(x % across) - 0.5, f64::from(y % down) - 0.5);
            let middle = layout.origin();
            let is_on = |side: Direction| {
                (0..=8).any(|step| {
                    let off = middle
                        .lerp(layout.edge_midpoint(Hex::ORIGIN, side), f64::from(step) / 8.0)
                        - at;
                    off.x.hypot(off.y) < 2.0
                })
            };
            let colour = match gid {
                7 | 8 if (at.x - middle.x).abs() < 3.0 && (2.0..middle.y).contains(&at.y) => {
                    [200 * (gid - 7), 60, 20]
                }
                7 | 8 => continue,
                _ if layout.hex_at(at) != Some(Hex::ORIGIN) => continue,
                10..74
                    if Direction::ALL
                        .into_iter()
                        .any(|side| (gid - 10) >> side.index() & 1 == 1 && is_on(side)) =>
                {
                    [110, 80, 40]
                }
                1..7 => [
                    [50, 100, 200],
                    [230, 210, 140],
                    [120, 190, 80],
                    [30, 110, 50],
                    [150, 150, 160],
                    [40, 40, 50],
                ][gid as usize - 1],
                _ => [120, 190, 80],
            };
            let [r, g, b] = colour.map(|part| part as u8);
            *pixel = ColorU8::from_rgba(r, g, b, 255).premultiply();
        }
        studio.write("art/sheets/art.png", sheet.encode_png().unwrap());
        studio.write("art/art.tsx", format!(
            r#"<tileset name="art" tilewidth="{width}" tileheight="{}" spacing="2" margin="1" tilecount="100" columns="10">
                 <image source="sheets/art.png" width="{}" height="{}"/>
                 <tile id="0" type="sea"><properties><property name="depth" type="int" value="3"/></properties></tile>
               </tileset>"#, height + 10, sheet.width(), sheet.height()));
        let (side, axis) = (self.side, if self.flat { "x" } else { "y" });
        let layer = |(id, gids): (usize, &Vec<u32>)| {
            let csv = gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            format!(
                r#"<layer name="layer {id}" width="{side}" height="{side}"><data encoding="csv">{csv}</data></layer>"#
            )
        };
        studio.write(&format!("{name}.tmx"), format!(
            r#"<map version="1.8" orientation="hexagonal" width="{side}" height="{side}" tilewidth="{width}" tileheight="{height}"
                 hexsidelength="8" staggeraxis="{axis}" staggerindex="odd">
                 <tileset firstgid="1" source="art/art.tsx"/>{}</map>"#,
            self.layers.iter().enumerate().map(layer).collect::<String>()));
    }
}
