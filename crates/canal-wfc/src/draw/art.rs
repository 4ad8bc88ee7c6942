//! The picture of one look, worked out from its sockets and scenery.

use std::f64::consts::PI;

use hexgeo::{Direction, DirectionSet, Hex, Layout, Point};
use hexgeo_files::svg::Element;

use super::cover::Cover;
use super::lane::{Lane, RADIUS};
use super::look::Look;
use super::scenery::{BRICK, Plot, building};
use super::water::Reach;
use crate::{Scenery, Socket, TileSet, Variant};

/// From the lowest terrace to the highest.
const GRASS: [[u8; 3]; 2] = [[0xCF, 0xE0, 0xA9], [0xF0, 0xEB, 0xCF]];
pub(super) const STONE: &str = "#ddd6c6";
pub(super) const MASONRY: &str = "#6e675c";

/// Whether a socket is drawn as a road.
pub(super) fn is_road(socket: &Socket) -> bool {
    socket.name() == "road"
}

/// What a tile shows, for the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Canal,
    Lake,
    Lock,
    /// A lock with a rise.
    Fall,
    Aqueduct,
    Towpath,
    Bridge,
    Road,
    Basin,
    Wharf,
    Boat,
    Houses,
    Church,
    Farm,
    Windmill,
    Wood,
    Field,
    Land,
    /// A dry socket of the set's own, by its index.
    Ground(u8),
    /// Water at one height.
    Level(u8),
}

/// The colour that stands for a socket.
pub(super) fn socket_colour(socket: &Socket) -> String {
    const STANDARD: [&str; 6] = ["#2f6f9f", "#86a85a", "#e39b2d", "#b5542a", "#23272b", "#9a9184"];
    if let Some(colour) = STANDARD.get(usize::from(socket.index)) {
        return (*colour).to_owned();
    }
    // Steps of the golden angle keep neighbours in the list apart; wet kinds stay among the blues.
    let step = u32::from(socket.index) - STANDARD.len() as u32;
    let lightness = [62, 46, 74][step as usize % 3];
    if socket.wet {
        format!("hsl({},62%,{lightness}%)", 170 + step * 77 % 125)
    } else {
        format!("hsl({},42%,{lightness}%)", (290 + (150 + step * 137) % 230) % 360)
    }
}

/// The colour of one of `levels` heights, on a ramp between two.
pub(super) fn shade([low, high]: [[u8; 3]; 2], height: u8, levels: u8) -> String {
    let share = (f64::from(height) / f64::from(levels.max(2) - 1)).min(1.0);
    let mix = |i: usize| (f64::from(low[i]) * (1.0 - share) + f64::from(high[i]) * share) as u8;
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}

/// A drawing centred on the origin, [`RADIUS`] from centre to corner.
pub(super) struct Art<'a> {
    pub(super) tiles: &'a TileSet,
    pub(super) variant: Variant<'a>,
    pub(super) look: Look,
    /// How many levels the map has.
    pub(super) levels: u8,
    pub(super) elements: Vec<Element>,
    pub(super) features: Vec<Feature>,
}

impl<'a> Art<'a> {
    pub(super) fn of(tiles: &'a TileSet, look: Look, levels: u8) -> Self {
        let variant = tiles.variant_at(look.variant);
        let (elements, features) = (Vec::new(), Vec::new());
        let mut art = Self { tiles, variant, look, levels, elements, features };
        let reaches = art.reaches();
        let canals: Vec<Lane> = reaches.iter().flat_map(|reach| reach.lanes.clone()).collect();
        let roads = art.lanes(is_road);
        let paths = art.lanes(|socket| matches!(socket.name(), "towpath_l" | "towpath_r")).concat();
        let seed = u64::from(super::hash(variant.tile().id())) << 16
            | u64::from(variant.rotation().steps()) << 8
            | u64::from(look.like().bits());
        let mut plot = Plot::new(&reaches, [roads.concat(), paths.clone()].concat(), seed);

        // Whatever grows is drawn first, so that nothing can hide water or a road.
        art.ground();
        if let Some(cover) = Cover::of(variant) {
            art.cover(cover, &mut plot);
        }
        let standing = art.standing(&mut plot);
        art.waters(&reaches);
        art.towpaths(&canals, &paths);
        art.roads(&roads, &canals);
        art.moorings(&reaches, &mut plot);
        if let Some((feature, elements)) = standing {
            art.add(feature, elements);
        }
        if art.features.is_empty() {
            art.features.push(Feature::Land);
        }
        art
    }

    pub(super) fn add(&mut self, feature: Feature, elements: impl IntoIterator<Item = Element>) {
        let before = self.elements.len();
        self.elements.extend(elements);
        // A crowded tile may have no room for its scenery, and must not stand for it in the legend.
        if self.elements.len() > before && !self.features.contains(&feature) {
            self.features.push(feature);
        }
    }

    pub(super) fn sides(&self, test: impl Fn(&Socket) -> bool) -> DirectionSet {
        Direction::ALL.into_iter().filter(|&side| test(self.variant.socket(side))).collect()
    }

    /// `sides`, in the groups that are joined inside the tile.
    pub(super) fn channels(&self, sides: DirectionSet) -> impl Iterator<Item = DirectionSet> {
        let groups = sides.iter().map(move |side| (side, self.variant.channel(side) & sides));
        groups.filter(|(side, group)| group.iter().next() == Some(*side)).map(|(_, group)| group)
    }

    /// For each channel, the lanes that join its sides with these sockets.
    fn lanes(&self, test: impl Fn(&Socket) -> bool) -> Vec<Vec<Lane>> {
        self.channels(self.sides(test)).map(Lane::joining).collect()
    }

    /// Grass, with a wedge of colour for each dry socket of the set's own that is none of ours.
    fn ground(&mut self) {
        let layout = Layout::pointy(RADIUS);
        let sockets = Direction::ALL.map(|side| self.variant.socket(side));
        let is_terrace = sockets.iter().any(|socket| !socket.wet && socket.is_levelled());
        let grass = shade(GRASS, if is_terrace { self.look.level } else { 0 }, self.levels);
        self.elements
            .push(Element::polygon(Layout::pointy(RADIUS + 0.7).corners(Hex::ORIGIN)).fill(&grass));
        let is_grass =
            |socket: &Socket| matches!(socket.name(), "wood" | "garden" | "village" | "square");
        for side in !self.sides(is_grass) {
            let socket = self.variant.socket(side);
            if !socket.wet && socket.index >= 6 {
                let ([a, b], colour) = (layout.edge(Hex::ORIGIN, side), socket_colour(socket));
                let wedge =
                    Element::polygon([Point::default(), a, b]).attr("stroke-linejoin", "round");
                self.add(Feature::Ground(socket.index), [wedge.fill(&colour).stroke(&colour, 1.0)]);
            }
        }
    }

    /// Plants the tile's trees, and gives its buildings, which go on top of all else.
    fn standing(&mut self, plot: &mut Plot<'_>) -> Option<(Feature, Vec<Element>)> {
        let heading = plot.heading().unwrap_or(f64::from(self.variant.rotation().steps()) * 0.5);
        let (buildings, trees) = match self.variant.tile().scenery()? {
            Scenery::Trees => (None, 2 + usize::from(self.variant.rotation().steps() % 3)),
            Scenery::Houses => (Some((Feature::Houses, plot.houses(4, heading))), 0),
            Scenery::Village => (Some((Feature::Houses, plot.village(heading))), 1),
            Scenery::Church => (Some((Feature::Church, plot.church())), 3),
            Scenery::Farm => (Some((Feature::Farm, plot.farm(heading))), 2),
            Scenery::Windmill => (Some((Feature::Windmill, plot.windmill())), 0),
            Scenery::Wood | Scenery::Field | Scenery::Basin | Scenery::Boat | Scenery::Wharf => {
                return None;
            }
        };
        self.elements.extend(plot.trees(trees, 10.0));
        buildings
    }

    /// Boats, and the buildings at the water's edge.
    fn moorings(&mut self, reaches: &[Reach], plot: &mut Plot<'_>) {
        let Some(&lane) = reaches.last().and_then(|reach| reach.lanes.first()) else { return };
        match self.variant.tile().scenery() {
            Some(Scenery::Boat) => {
                self.add(Feature::Boat, [plot.boat(lane.at(0.5, 0.0), lane.heading(0.5))]);
            }
            Some(Scenery::Basin) => {
                let quay = Lane { from: lane.from, to: Some(lane.from.opposite()) };
                let heading = quay.heading(0.0) + PI / 2.0;
                self.add(Feature::Basin, [plot.boat(quay.at(0.52, 0.0), heading + 0.2)]);
                if !self.variant.socket(lane.from.opposite()).wet {
                    self.elements.extend(building(quay.at(0.89, 0.0), heading, 22.0, 8.0, BRICK));
                }
            }
            Some(Scenery::Wharf) => {
                let heading = lane.heading(0.5);
                let quay =
                    [(MASONRY, 7.4, 0.13), (STONE, 6.0, 0.145)].map(|(colour, width, end)| {
                        lane.stroke([end, 1.0 - end], -11.0, colour, width)
                    });
                self.add(Feature::Wharf, quay);
                self.elements.extend(building(lane.at(0.5, -17.0), heading, 22.0, 9.0, BRICK));
                self.elements.push(plot.boat(lane.at(0.5, -3.4), heading));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Art, Feature, Look};
    use crate::TileSet;

    #[test]
    fn a_tile_lists_houses_only_if_it_draws_some() {
        let tiles = TileSet::waterways();
        let lists_houses = |id: &str| {
            tiles.variants_of(tiles.tile_index(id).unwrap()).all(|variant| {
                let art = Art::of(&tiles, Look::alone(&tiles, variant), 1);
                art.features.contains(&Feature::Houses)
            })
        };
        assert!(lists_houses("road_end") && !lists_houses("road_fork"));
    }
}
