//! Reading and writing rules files.

use std::collections::BTreeMap;

use hexgeo::Report;
use hexgeo::json::{self, Decode, Format, Node, Object};
use hexgeo::text::quoted;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::sections::Section;
use super::{
    BreakawayRules, CastleRules, ChargeRules, ClassRules, CombatRules, CostRules, GeneralRules,
    MOST_GENERALS, MoraleRules, Rules, RulesFile, TerrainRules, WillRules,
};
use crate::{Behaviour, Class, Terrain};

pub(crate) const FORMAT: Format = Format::typed("knights_rules");
const MAX_DEFINED_GENERALS: usize = 256;
const MAX_GENERAL_NAME: usize = 100;

const KEYS: &[&str] = &[
    "classes",
    "terrain",
    "blocks_sight",
    "disrupts_cavalry",
    "combat",
    "morale",
    "will",
    "charge",
    "breakaway",
    "costs",
    "castle",
    "max_generals",
    "generals",
];

impl Rules {
    /// Reads a rules file. A figure that it leaves out keeps its standard value.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        Self::from_json_with_warnings(json).map(|(rules, _)| rules)
    }

    /// [`from_json`](Self::from_json), with any warnings.
    pub fn from_json_with_warnings(json: impl AsRef<[u8]>) -> Result<(Self, Report), Report> {
        FORMAT.load(json.as_ref(), rules)
    }

    /// The rules as a file, with every figure.
    pub fn to_json(&self) -> String {
        json::to_string(self)
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        FORMAT.tag(self.file()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, rules)
    }
}

pub(crate) fn rules(node: Node<'_>) -> Option<Rules> {
    over(Rules::standard().file().clone(), node)
}

/// Reads the embedded file, which a test holds to be complete.
pub(super) fn standard(text: &str) -> Rules {
    let passable = Terrain::ALL.iter().filter(|terrain| terrain.is_passable());
    let blank = RulesFile {
        classes: Class::ALL.iter().map(|&class| (class, ClassRules::blank())).collect(),
        terrain: passable.map(|&terrain| (terrain, TerrainRules::blank())).collect(),
        blocks_sight: Vec::new(),
        disrupts_cavalry: Vec::new(),
        combat: CombatRules::blank(),
        morale: MoraleRules::blank(),
        will: WillRules::blank(),
        charge: ChargeRules::blank(),
        breakaway: BreakawayRules::blank(),
        costs: CostRules::blank(),
        castle: CastleRules::blank(),
        max_generals: 0,
        generals: BTreeMap::new(),
    };
    let loaded = FORMAT.load(text.as_bytes(), |node| over(blank, node));
    loaded.expect("the embedded rules are valid").0
}

/// Writes a file's figures over those of `file`.
fn over(mut file: RulesFile, node: Node<'_>) -> Option<Rules> {
    let errors = node.error_count();
    let root = FORMAT.open(node, KEYS)?;
    keyed(root.optional("classes"), Class::WORDS, |class, node| {
        let Some(figures) = file.classes.get_mut(&class) else { return };
        section(node, figures, &["behaviours"], |object, figures| {
            set(&mut figures.behaviours, object.optional("behaviours"), |n| behaviours(class, n));
        });
    });
    keyed(root.optional("terrain"), Terrain::WORDS, |terrain, node| {
        let Some(figures) = file.terrain.get_mut(&terrain) else {
            return node.error(format_args!("{terrain} is always impassable, and has no figures"));
        };
        section(node, figures, &["vision", "move_percent", "combat_percent"], terrain_extras);
    });
    set(&mut file.blocks_sight, root.optional("blocks_sight"), distinct);
    set(&mut file.disrupts_cavalry, root.optional("disrupts_cavalry"), distinct);
    plain(root.optional("combat"), &mut file.combat);
    plain(root.optional("morale"), &mut file.morale);
    plain(root.optional("will"), &mut file.will);
    plain(root.optional("charge"), &mut file.charge);
    plain(root.optional("breakaway"), &mut file.breakaway);
    plain(root.optional("costs"), &mut file.costs);
    plain(root.optional("castle"), &mut file.castle);
    let most = MOST_GENERALS as u32;
    set(&mut file.max_generals, root.optional("max_generals"), |node| node.int_in(0..=most));
    set(&mut file.generals, root.optional("generals"), generals);
    (node.error_count() == errors).then(|| Rules::new(file))
}

fn set<'a, T>(slot: &mut T, node: Option<Node<'a>>, read: impl FnOnce(Node<'a>) -> Option<T>) {
    if let Some(value) = node.and_then(read) {
        *slot = value;
    }
}

/// Visits the entries of an object whose keys are the words of an enum.
fn keyed<K: Copy>(node: Option<Node<'_>>, words: &[(&str, K)], mut visit: impl FnMut(K, Node<'_>)) {
    let keys: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
    let Some(object) = node.and_then(|node| node.object(&keys)) else { return };
    for &(spellings, key) in words {
        if let Some(value) = spellings.split('|').next().and_then(|word| object.optional(word)) {
            visit(key, value);
        }
    }
}

fn section<S: Section>(
    node: Node<'_>,
    figures: &mut S,
    extra_keys: &[&'static str],
    extras: impl FnOnce(Object<'_>, &mut S),
) {
    let numbers = figures.numbers();
    let keys: Vec<&str> = numbers.iter().map(|n| n.0).chain(extra_keys.iter().copied()).collect();
    let Some(object) = node.object(&keys) else { return };
    for (key, range, slot) in numbers {
        set(slot, object.optional(key), |node| node.int_in(range));
    }
    extras(object, figures);
}

fn plain(node: Option<Node<'_>>, figures: &mut impl Section) {
    if let Some(node) = node {
        section(node, figures, &[], |_, _| {});
    }
}

fn terrain_extras(object: Object<'_>, figures: &mut TerrainRules) {
    set(&mut figures.vision, object.optional("vision"), |node| node.int_in(-4..=4));
    for (key, range, factors) in [
        ("move_percent", 25..=1000, &mut figures.move_percent),
        ("combat_percent", 1..=500, &mut figures.combat_percent),
    ] {
        keyed(object.optional(key), Class::WORDS, |class, node| {
            factors.extend(node.int_in(range.clone()).map(|percent| (class, percent)));
        });
    }
}

/// A list without repeats, put in the enum's order.
fn distinct<T: Decode + Ord>(node: Node<'_>) -> Option<Vec<T>> {
    let mut values = Vec::new();
    for item in node.items()? {
        match item.read() {
            Some(value) if values.contains(&value) => {
                item.error(format_args!("{} is listed twice", item.found()));
            }
            value => values.extend(value),
        }
    }
    values.sort();
    Some(values)
}

fn behaviours(class: Class, node: Node<'_>) -> Option<Vec<Behaviour>> {
    let behaviours = distinct(node)?;
    for behaviour in [Behaviour::Charge, Behaviour::Breakaway] {
        if class != Class::Cavalry && behaviours.contains(&behaviour) {
            node.error(format_args!("only cavalry can have \"{behaviour}\""));
        }
    }
    if class == Class::Archer && behaviours.contains(&Behaviour::Counter) {
        node.error("archers can never have \"counter\"");
    }
    Some(behaviours)
}

fn generals(node: Node<'_>) -> Option<BTreeMap<String, GeneralRules>> {
    let entries = node.entries()?;
    let count = entries.clone().count();
    if count > MAX_DEFINED_GENERALS {
        return node
            .fail(format_args!("{count} generals are over the limit of {MAX_DEFINED_GENERALS}"));
    }
    let generals = entries.map(|(name, node)| {
        if name.trim().is_empty() || name.chars().count() > MAX_GENERAL_NAME {
            let name = quoted(name);
            node.error(format_args!(
                "expected a name of 1 to {MAX_GENERAL_NAME} characters, found {name}"
            ));
        }
        let mut general = GeneralRules::blank();
        plain(Some(node), &mut general);
        (name.to_owned(), general)
    });
    Some(generals.collect())
}
