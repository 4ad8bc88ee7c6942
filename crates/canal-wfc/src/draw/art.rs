//! The picture of one look, worked out from its sockets and scenery.

use std::f64::consts::{FRAC_PI_6, PI};

use hexgeo::{Direction, DirectionSet, Orientation};
use hexgeo_files::svg::Element;

use super::TileSize;
use super::colour::Rgb;
use super::cover::Cover;
use super::figures::Figure;
use super::lane::Lane;
use super::look::Look;
use super::scenery::{BRICK, Plot, building, placed};
use super::water::Reach;
use crate::{Scenery, Socket, TileSet, Variant};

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
    /// Ground in the colour of a socket, by its index.
    Ground(usize),
    /// A line in the colour of a socket.
    Line(usize),
    /// Something that stands alone, such as a town.
    Landmark(Scenery),
    /// Water at one height.
    Level(u8),
}

/// The colour that stands for a socket.
pub(super) fn socket_colour(socket: &Socket) -> String {
    Rgb::of(socket).css()
}

/// A drawing centred on the origin, [`RADIUS`](super::lane::RADIUS) from centre to corner.
pub(super) struct Art<'a> {
    pub(super) tiles: &'a TileSet,
    pub(super) variant: Variant<'a>,
    pub(super) look: Look,
    /// How many levels the map has.
    pub(super) levels: u8,
    pub(super) elements: Vec<Element>,
    /// What stands upright on top of the elements.
    pub(super) figures: Vec<Figure>,
    pub(super) features: Vec<Feature>,
}

impl<'a> Art<'a> {
    pub(super) fn of(tiles: &'a TileSet, look: Look, levels: u8) -> Self {
        let variant = tiles.variant_at(look.variant);
        let (elements, figures, features) = (Vec::new(), Vec::new(), Vec::new());
        let mut art = Self { tiles, variant, look, levels, elements, figures, features };
        let reaches = art.reaches();
        let lines = art.lines();
        let canals: Vec<Lane> = reaches.iter().flat_map(|reach| reach.lanes.clone()).collect();
        let roads = art.lanes(is_road);
        let paths = art.lanes(|socket| matches!(socket.name(), "towpath_l" | "towpath_r")).concat();
        let seed = u64::from(super::hash(variant.tile().id())) << 16
            | u64::from(variant.rotation().steps()) << 8
            | u64::from(look.like().bits());
        let tracks: Vec<Lane> = lines.iter().flat_map(|line| line.lanes.clone()).collect();
        let ways = [tracks.clone(), roads.concat(), paths.clone()].concat();
        let mut plot = Plot::new(&reaches, ways, seed);

        // Whatever grows is drawn first, so that nothing can hide water or a road.
        art.ground();
        if let Some(cover) = Cover::of(variant) {
            art.cover(cover, &mut plot);
        }
        let standing: Vec<_> = variant
            .tile()
            .sceneries()
            .filter_map(|scenery| art.standing(scenery, &mut plot))
            .collect();
        art.waters(&reaches);
        art.towpaths(&canals, &paths);
        let mut waters = canals.clone();
        for line in &lines {
            art.line(line, &mut waters);
        }
        art.roads(&roads, &waters);
        variant.tile().sceneries().for_each(|scenery| art.figures(scenery, &mut plot));
        art.moorings(&reaches, &mut plot);
        for (feature, elements) in standing {
            art.add(feature, elements);
        }
        if art.features.is_empty() {
            art.features.push(Feature::Land);
        }
        art
    }

    /// The whole drawing at a size, with the nearer figures in front of the farther.
    pub(super) fn fitted(mut self, size: TileSize) -> Element {
        let tilt = if size.orientation == Orientation::Flat { FRAC_PI_6 } else { 0.0 };
        let depth = |figure: &Figure| super::lane::turned(figure.at, -tilt).y;
        self.figures.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let figures = self.figures.into_iter().map(|Figure { at, scale, parts }| {
            let sized = Element::new("g").attr("transform", format_args!("scale({scale:.2})"));
            placed(at, tilt).child(sized.children(parts))
        });
        size.fit(self.elements.into_iter().chain(figures))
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

    /// Plants the tile's trees, and gives its buildings, which go on top of all else.
    fn standing(
        &mut self,
        scenery: Scenery,
        plot: &mut Plot<'_>,
    ) -> Option<(Feature, Vec<Element>)> {
        let heading = plot.heading().unwrap_or(f64::from(self.variant.rotation().steps()) * 0.5);
        let (buildings, trees) = match scenery {
            Scenery::Trees => (None, 2 + usize::from(self.variant.rotation().steps() % 3)),
            Scenery::Houses => (Some((Feature::Houses, plot.houses(4, heading))), 0),
            Scenery::Village => (Some((Feature::Houses, plot.village(heading))), 1),
            Scenery::Church => (Some((Feature::Church, plot.church())), 3),
            Scenery::Farm => (Some((Feature::Farm, plot.farm(heading))), 2),
            Scenery::Windmill => (Some((Feature::Windmill, plot.windmill())), 0),
            _ => return None,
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
