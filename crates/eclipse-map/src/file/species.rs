//! `eclipse_species`.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexgeo_files::form::{At, Either, Field};
use hexgeo_files::json::{Format, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Report, checked, draft, file_type};

use super::values::{LABEL, NAME, each, tiles_of, unless_blank};
use crate::ability::Abilities;
use crate::species::{Points, Refits, Traits};
use crate::{Ships, Species, SpeciesSet, Squares, Start, TileId, ring_radius};

pub(super) const SPECIES: Format = Format::typed("eclipse_species").up_to(3);

draft! {
    /// What each species starts with.
    struct SpeciesSetDraft => [format = SPECIES] {
        /// They come before the shipped ones, and one with a shipped id replaces it.
        species: Vec<Field<SpeciesDraft>> => [least = 1, most = SpeciesSet::MAX_SPECIES],
    }
}

draft! {
    pub(super) struct SpeciesDraft {
        /// The word that names it in files and commands.
        id: Field<String> => [chars = NAME],
        /// For people; the id if left out.
        name: Option<String> => [chars = LABEL],
        /// Other words for it. Species may share one; a seat gets the first whose home is free.
        aliases: Vec<String> => [omit, most = 8, chars = NAME],
        /// The tiles that can be its home.
        homes: Field<Either<TileId, Vec<TileId>>>
            => [alias = "home", least = 1, most = 32, expected = "at least one home tile"],
        /// A cell of ring 2, or its zone id.
        start: Option<Start> => [omit],
        /// The ships that it starts with, by class.
        ships: Ships = Ships::USUAL,
        /// One on each basic square of the home if left out.
        cubes: Option<Squares> => [omit],
        /// Added to the cubes.
        extra_cubes: Squares = Squares::NONE => [omit],
        /// Whether it starts with an orbital.
        orbital: bool => [omit],
        /// The abilities that it starts with.
        abilities: Abilities = Abilities::default() => [omit],
        /// How it scores differently; as the shipped species of this id if left out.
        points: Option<Points> => [omit],
        /// How its ships differ from the plain ones; as the shipped species of this id if left out.
        blueprints: Option<Refits> => [omit],
        /// Further differences in one edition, by its word. They go with `blueprints`.
        blueprints_in: BTreeMap<String, Refits> => [omit, most = 8],
    }
}

pub(super) fn check_own(list: Vec<Field<SpeciesDraft>>, at: &At<'_>) -> Option<Vec<Species>> {
    check_list(list, SpeciesSet::shipped().species(), at)
}

/// A species that gives no points or no blueprints has those of its namesake among `shipped`.
fn check_list(
    list: Vec<Field<SpeciesDraft>>,
    shipped: &[Species],
    at: &At<'_>,
) -> Option<Vec<Species>> {
    let mut ids: Vec<String> = Vec::new();
    each(list, |index, draft| {
        let SpeciesDraft { aliases, start, ships, cubes, extra_cubes, orbital, abilities, .. } =
            draft;
        if let Some(Start::Cell(cell)) = start
            && ring_radius(cell) != 2
        {
            let ring = ring_radius(cell);
            let message = format_args!("{cell} is in ring {ring}, but homes start in ring 2");
            at.index(index).key("start").error(Code::OutOfRange, message);
        }
        let id = draft.id.0?;
        if ids.iter().any(|other| same_word(other, &id)) {
            let message = format_args!("the species {} is listed twice", quoted(&id));
            return at.index(index).key("id").fail(Code::Repeated, message);
        }
        ids.push(id.clone());
        let (name, homes) =
            (unless_blank(draft.name).unwrap_or(id.clone()), tiles_of(draft.homes.0?));
        let namesake = shipped.iter().find(|species| species.has_id(&id)).map(|species| &species.0);
        let points = draft.points.or(namesake.map(|it| it.points)).unwrap_or(Points::USUAL);
        let (blueprints, blueprints_in) = match (draft.blueprints, namesake) {
            (None, Some(it)) if draft.blueprints_in.is_empty() => {
                (it.blueprints.clone(), it.blueprints_in.clone())
            }
            (own, _) => (own.unwrap_or_default(), draft.blueprints_in),
        };
        let traits = Traits {
            id,
            name,
            aliases,
            homes,
            start,
            ships,
            cubes,
            extra_cubes,
            orbital,
            abilities,
            points,
            blueprints,
            blueprints_in,
        };
        Some(Species(Arc::new(traits)))
    })
}

pub(super) fn to_draft(Species(traits): &Species) -> Field<SpeciesDraft> {
    let Traits { start, ships, cubes, extra_cubes, orbital, abilities, .. } = **traits;
    let (id, name) = (traits.id.clone().into(), Some(traits.name.clone()));
    let (aliases, homes) = (traits.aliases.clone(), Either::Long(traits.homes.clone()).into());
    // These two are written even when empty, since leaving them out means something else.
    let (points, blueprints) = (Some(traits.points), Some(traits.blueprints.clone()));
    let blueprints_in = traits.blueprints_in.clone();
    SpeciesDraft {
        id,
        name,
        aliases,
        homes,
        start,
        ships,
        cubes,
        extra_cubes,
        orbital,
        abilities,
        points,
        blueprints,
        blueprints_in,
    }
    .into()
}

checked!(
    SpeciesSet as SpeciesSetDraft,
    |draft, at| Some(SpeciesSet(check_own(draft.species, &at.key("species"))?.into())),
    |set| SpeciesSetDraft { species: set.species().iter().map(to_draft).collect() }
);
file_type!(SpeciesSet, SPECIES);

impl SpeciesSet {
    /// Reads a file without looking at the shipped species, as theirs must be.
    pub(crate) fn standing_alone(json: &str) -> Result<Self, Report> {
        let loaded = SPECIES.load(json.as_bytes(), |node| {
            check_list(node.read::<SpeciesSetDraft>()?.species, &[], &At::from(node).key("species"))
        });
        loaded.map(|(list, _)| Self(list.into()))
    }
}
