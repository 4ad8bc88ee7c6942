//! `eclipse_species`.

use std::sync::Arc;

use hexgeo::json::{Decode, Format, Node, same_word};
use hexgeo::text::quoted;
use serde::Serialize;

use super::values::{MAX_NAME, is_default, label, text};
use super::{file_type, schema_as, serialize_as};
use crate::player::Abilities;
use crate::species::Traits;
use crate::{Ships, Species, SpeciesSet, Squares, Start, TileId, ring_radius};

pub(super) const SPECIES: Format = Format::typed("eclipse_species");

const MAX_ALIASES: usize = 8;
const MAX_HOMES: usize = 32;

/// What each species starts with.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct SpeciesSetForm<'a> {
    species: Vec<SpeciesForm<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct SpeciesForm<'a> {
    id: &'a str,
    /// For people; the id if left out.
    name: Option<&'a str>,
    /// Other words for it. Species may share one; a seat gets the first whose home is free.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<&'a str>,
    /// The tiles that can be its home.
    homes: &'a [TileId],
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    /// One interceptor if left out.
    ships: Option<Ships>,
    /// One on each basic square of the home if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    cubes: Option<Squares>,
    /// Added to the cubes.
    #[serde(default, skip_serializing_if = "is_default")]
    extra_cubes: Squares,
    #[serde(default, skip_serializing_if = "is_default")]
    orbital: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    abilities: Abilities,
}

impl<'a> SpeciesForm<'a> {
    pub(super) fn of(Species(traits): &'a Species) -> Self {
        Self {
            id: &traits.id,
            name: Some(&traits.name),
            aliases: traits.aliases.iter().map(String::as_str).collect(),
            homes: &traits.homes,
            start: traits.start,
            ships: Some(traits.ships),
            cubes: traits.cubes,
            extra_cubes: traits.extra_cubes,
            orbital: traits.orbital,
            abilities: traits.abilities,
        }
    }
}

file_type!(SpeciesSet, SPECIES);
schema_as!(SpeciesSet, SpeciesSetForm<'_>);
serialize_as!(SpeciesSet, |set| SPECIES
    .tag(SpeciesSetForm { species: set.species().iter().map(SpeciesForm::of).collect() }));

impl Decode for SpeciesSet {
    fn decode(node: Node<'_>) -> Option<Self> {
        let node = SPECIES.open(node, &["species"])?.required("species")?;
        match species_list(node)? {
            list if list.is_empty() => {
                node.fail("the list is empty; expected at least one species")
            }
            list => Some(Self(list.into())),
        }
    }
}

pub(super) fn species_list(node: Node<'_>) -> Option<Vec<Species>> {
    let mut ids = Vec::new();
    node.list(SpeciesSet::MAX_SPECIES, |node| species(node, &mut ids))
}

fn species(node: Node<'_>, ids: &mut Vec<String>) -> Option<Species> {
    let object = node.object(&[
        "id",
        "name",
        "aliases",
        "homes|home",
        "start",
        "ships",
        "cubes",
        "extra_cubes",
        "orbital",
        "abilities",
    ])?;
    let id = object.required("id").and_then(|node| {
        let id = text(node, MAX_NAME)?;
        if ids.iter().any(|other| same_word(other, &id)) {
            return node.fail(format_args!("the species {} is listed twice", quoted(&id)));
        }
        ids.push(id.clone());
        Some(id)
    });
    let name = label(object, "name", MAX_NAME).map(|name| name.or(id.clone()));
    let aliases = object
        .map_or("aliases", Vec::new(), |node| node.list(MAX_ALIASES, |node| text(node, MAX_NAME)));
    let homes = object.required("homes").and_then(|node| {
        if node.as_number().is_some() {
            return Some(vec![node.read()?]);
        }
        let homes = node.list(MAX_HOMES, Node::read)?;
        if homes.is_empty() { node.expected("at least one home tile") } else { Some(homes) }
    });
    let start = object.map_or("start", None, |node| match node.read()? {
        Start::Cell(cell) if ring_radius(cell) != 2 => node.fail(format_args!(
            "{cell} is in ring {}, but homes start in ring 2",
            ring_radius(cell)
        )),
        start => Some(Some(start)),
    });
    let ships = object.read_or("ships", Ships::USUAL);
    let cubes = object.read_or("cubes", None);
    let extra_cubes = object.read_or("extra_cubes", Squares::NONE);
    let orbital = object.read_or("orbital", false);
    let abilities = object.read_or("abilities", Abilities::default());
    Some(Species(Arc::new(Traits {
        id: id?,
        name: name??,
        aliases: aliases?,
        homes: homes?,
        start: start?,
        ships: ships?,
        cubes: cubes?,
        extra_cubes: extra_cubes?,
        orbital: orbital?,
        abilities: abilities?,
    })))
}
