//! The author's own unit and terrain types: their checks, and their figures over their bases'.
//!
//! A type is kept as its differences, so it follows a later change to its base.

use std::collections::BTreeMap;

use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{list, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Severity};

use super::factors::Factors;
use super::sections::{ClassRulesDraft, TerrainRulesDraft, TerrainTypeDraft, UnitTypeDraft};
use super::unit_type::Definition;
use super::{Layer, RulesDraft, RulesFile, TerrainRules, TerrainType, UnitType, find_terrain};
use crate::ground::TerrainKind;
use crate::{Behaviour, Class, Terrain};

pub(super) const MOST_UNIT_TYPES: usize = 64;
/// With the built-in terrains and one code for none, they fill the five bits of a ground's kind.
pub(super) const MOST_TERRAIN_TYPES: usize = 16;
const MAX_NAME: usize = 40;

/// The types of one sort, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Types<D>(BTreeMap<String, D>);

/// The draft of one type.
pub(crate) trait TypeDraft: Clone {
    const MOST: usize;

    /// The names that are taken from the start.
    fn built_in() -> impl Iterator<Item = &'static str>;

    /// Takes on what an earlier draft of the same type says and this one does not, unless this one
    /// starts again from another base.
    fn inherit(&mut self, earlier: Self);
}

fn or_earlier<T>(own: &mut Field<Option<T>>, earlier: Field<Option<T>>) {
    if matches!(own.0, Some(None)) {
        *own = earlier;
    }
}

impl TypeDraft for UnitTypeDraft {
    const MOST: usize = MOST_UNIT_TYPES;

    fn built_in() -> impl Iterator<Item = &'static str> {
        Class::ALL.iter().map(|class| class.name())
    }

    fn inherit(&mut self, mut earlier: Self) {
        or_earlier(&mut self.base, earlier.base);
        if self.base == earlier.base {
            self.symbol = self.symbol.take().or(earlier.symbol.take());
            self.inherit_figures(earlier);
        }
    }
}

impl TypeDraft for TerrainTypeDraft {
    const MOST: usize = MOST_TERRAIN_TYPES;

    fn built_in() -> impl Iterator<Item = &'static str> {
        Terrain::ALL.iter().map(|terrain| terrain.name())
    }

    fn inherit(&mut self, mut earlier: Self) {
        or_earlier(&mut self.base, earlier.base);
        or_earlier(&mut self.letter, earlier.letter.clone());
        if self.base == earlier.base {
            self.colour = self.colour.take().or(earlier.colour.take());
            self.blocks_sight = self.blocks_sight.or(earlier.blocks_sight);
            self.inherit_figures(earlier);
        }
    }
}

impl<D: TypeDraft> Types<D> {
    /// The names that there will be once `draft` is laid over these. One of the draft's that is
    /// another spelling of one of these is respelt, and one that cannot be used is dropped.
    fn admit(&self, draft: Option<&mut BTreeMap<String, D>>, at: &At<'_>) -> Vec<String> {
        let mut names =
            Vec::from_iter(D::built_in().map(str::to_owned).chain(self.0.keys().cloned()));
        let Some(draft) = draft else { return names };
        for (name, entry) in std::mem::take(draft) {
            let at = at.key(name.clone());
            let same = names.iter().find(|other| same_word(other, &name)).cloned();
            if name.trim().is_empty()
                || name.chars().count() > MAX_NAME
                || name.contains(char::is_control)
            {
                let message = format!("expected a name of 1 to {MAX_NAME} printable characters");
                at.error(Code::OutOfRange, format_args!("{message}, found {}", quoted(&name)));
            } else if let Some(taken) = D::built_in().find(|other| same_word(other, &name)) {
                at.error(Code::Conflict, format_args!("{taken} is built in; choose another name"));
            } else if let Some(other) = same.as_ref().filter(|&other| draft.contains_key(other)) {
                at.error(
                    Code::Repeated,
                    format_args!("this is another spelling of {}", quoted(other)),
                );
            } else if same.is_none() && names.len() >= D::built_in().count() + D::MOST {
                let message =
                    format!("with the rules below, this is over the limit of {}", D::MOST);
                at.error(Code::TooLarge, message);
            } else {
                names.extend(same.is_none().then(|| name.clone()));
                draft.insert(same.unwrap_or(name), entry);
            }
        }
        names
    }
}

impl<D: TypeDraft> Layer for Types<D> {
    type Draft = BTreeMap<String, D>;

    fn blank() -> Self {
        Self(BTreeMap::new())
    }

    fn lay(&mut self, draft: Self::Draft, _: &At<'_>) {
        for (name, mut entry) in draft {
            self.0.remove(&name).into_iter().for_each(|earlier| entry.inherit(earlier));
            self.0.insert(name, entry);
        }
    }

    fn draft(&self) -> Self::Draft {
        self.0.clone()
    }

    fn is_unsaid(&self) -> bool {
        self.0.is_empty()
    }
}

impl RulesDraft {
    /// Makes every name of a type in it exact, for laying over `below`.
    pub(super) fn resolve_names(&mut self, below: &RulesFile, at: &At<'_>) {
        let names = below.unit_types.admit(self.unit_types.as_mut(), &at.key("unit_types"));
        below.terrain_types.admit(self.terrain_types.as_mut(), &at.key("terrain_types"));
        let resolve = |factors: &mut Option<Factors>, unknown, [section, name, key]: [&str; 3]| {
            if let Some(factors) = factors {
                let at = at.key(section.to_owned()).key(name.to_owned()).key(key.to_owned());
                factors.resolve(&names, unknown, &at);
            }
        };
        for (class, it) in self.classes.iter_mut().flatten() {
            resolve(
                &mut it.against_percent,
                Severity::Error,
                ["classes", class.name(), "against_percent"],
            );
        }
        for (name, it) in self.unit_types.iter_mut().flatten() {
            resolve(
                &mut it.against_percent,
                Severity::Error,
                ["unit_types", name, "against_percent"],
            );
        }
        // Files of version 1 load with any key here.
        for (terrain, it) in self.terrain.iter_mut().flatten() {
            resolve(
                &mut it.move_factors,
                Severity::Warning,
                ["terrain", terrain.name(), "move_percent"],
            );
            resolve(
                &mut it.combat_factors,
                Severity::Warning,
                ["terrain", terrain.name(), "combat_percent"],
            );
        }
        for (name, it) in self.terrain_types.iter_mut().flatten() {
            resolve(&mut it.move_factors, Severity::Error, ["terrain_types", name, "move_percent"]);
            resolve(
                &mut it.combat_factors,
                Severity::Error,
                ["terrain_types", name, "combat_percent"],
            );
        }
    }
}

/// The value of a key that a type must have.
fn needed<T>(field: Field<Option<T>>, key: &str, at: &At<'_>) -> Option<T> {
    field.0?.or_else(|| at.fail(Code::Missing, format_args!("the key \"{key}\" is missing")))
}

impl RulesFile {
    /// The classes and then the types. One with a fault is reported, and stands in as well as it can.
    pub(super) fn unit_definitions(
        &self,
        terrains: &[TerrainType],
        at: &At<'_>,
    ) -> Vec<Definition<'_>> {
        let classes = self.classes.iter().map(|(&class, figures)| {
            let at = at.key("classes").key(class.name());
            (Definition { name: class.name(), class, symbol: None, figures: figures.clone() }, at)
        });
        let types = self.unit_types.0.iter().map(|(name, draft)| {
            let at = at.key("unit_types").key(name.clone());
            let base = needed(draft.base, "base", &at);
            // Cavalry may have any behaviour, so a wrong base leads to no second problem.
            let class = base.unwrap_or(Class::Cavalry);
            let mut figures = self.classes[&class].clone();
            figures.lay(draft.figures(), &at);
            if draft.symbol.as_ref().is_some_and(|symbol| symbol.contains(char::is_control)) {
                at.key("symbol").error(Code::OutOfRange, "a symbol must be printable");
            }
            (Definition { name, class, symbol: draft.symbol.as_deref(), figures }, at)
        });
        let definitions = classes.chain(types).map(|(definition, at)| {
            let own = self.unit_types.0.get(definition.name);
            if own.is_none_or(|draft| draft.behaviours.is_some()) {
                check_limits(&definition, &at.key("behaviours"));
            }
            let said = own.map_or_else(|| definition.figures.draft(), UnitTypeDraft::figures);
            check_mechanics(&definition, &said, terrains, &at);
            definition
        });
        definitions.collect()
    }

    /// The built-in terrains and then the types, as [`unit_definitions`](Self::unit_definitions).
    pub(super) fn all_terrain_types(&self, at: &At<'_>) -> Vec<TerrainType> {
        let mut all = Vec::from_iter(Terrain::ALL.iter().map(|&base| TerrainType {
            kind: base.into(),
            name: base.name().to_owned(),
            base,
            letter: base.letter(),
            colour: None,
            blocks_sight: self.blocks_sight.contains(&base),
            disrupts_cavalry: self.disrupts_cavalry.contains(&base),
            figures: self.terrain.get(&base).cloned().unwrap_or(TerrainRules::of_impassable(base)),
        }));
        for (name, draft) in &self.terrain_types.0 {
            let at = at.key("terrain_types").key(name.clone());
            let base = &all[needed(draft.base, "base", &at).unwrap_or(Terrain::Plains) as usize];
            let letter =
                needed(draft.letter.clone(), "letter", &at).and_then(|it| it.chars().next());
            if let Some(other) = all.iter().find(|other| Some(other.letter) == letter) {
                let message = format!(
                    "{} is already the letter of {}",
                    quoted(&other.letter.to_string()),
                    quoted(&other.name)
                );
                at.key("letter").error(Code::Conflict, message);
            } else if letter.is_some_and(char::is_control) {
                at.key("letter").error(Code::OutOfRange, "a letter must be printable");
            }
            let mut figures = base.figures.clone();
            figures.lay(draft.figures(), &at);
            all.push(TerrainType {
                kind: TerrainKind(all.len() as u8),
                name: name.clone(),
                // Rows have no spaces, so no hex gets a type that lacks its letter.
                letter: letter.unwrap_or(' '),
                colour: draft.colour.as_ref().and_then(|text| colour(text, &at.key("colour"))),
                blocks_sight: draft.blocks_sight.unwrap_or(base.blocks_sight),
                figures,
                ..*base
            });
        }
        all
    }

    /// Figures alone make no terrain passable, so on one that nobody can enter they are a mistake.
    pub(super) fn check_impassable(
        &self,
        terrains: &[TerrainType],
        units: &[UnitType],
        at: &At<'_>,
    ) {
        let is_barred = |it: &&TerrainType| {
            !it.base.is_passable() && !units.iter().any(|unit| unit.can_enter(it))
        };
        for terrain in terrains.iter().filter(is_barred) {
            let (section, has_figures) = match self.terrain_types.0.get(&terrain.name) {
                Some(own) => ("terrain_types", own.figures() != TerrainRulesDraft::default()),
                None => ("terrain", self.terrain.contains_key(&terrain.base)),
            };
            if has_figures {
                let message = format!(
                    "{} is impassable, and has no figures unless a unit type \"enters\" it",
                    terrain.base
                );
                at.key(section).key(terrain.name.clone()).error(Code::BrokenRule, message);
            }
        }
    }
}

/// Checks the keys that a class or a type has `said` itself against the rest of its figures.
fn check_mechanics(
    Definition { figures, .. }: &Definition<'_>,
    said: &ClassRulesDraft,
    terrains: &[TerrainType],
    at: &At<'_>,
) {
    for (key, names) in [("enters", &said.enters), ("enters_only", &said.enters_only)] {
        for (index, name) in names.iter().flatten().enumerate() {
            if find_terrain(terrains, &name.text).is_none() {
                let known = terrains.iter().map(TerrainType::name);
                let message =
                    format!("expected {}, found {}", list(known.clone()), quoted(&name.text));
                at.key(key).index(index).unknown::<()>(message, &name.text, known);
            }
        }
    }
    let (least, range) = (figures.min_range.unwrap_or(1), figures.range);
    if least > range && (said.min_range.is_some() || said.range.is_some()) {
        let message = format!("a least range of {least} is beyond the \"range\" of {range}");
        at.key("min_range").error(Code::Conflict, message);
    }
    let is_torn = figures.flies == Some(true) && figures.enters_only.is_some();
    if is_torn && (said.flies.is_some() || said.enters_only.is_some()) {
        at.key("enters_only").error(Code::Conflict, "a unit that \"flies\" enters every terrain");
    }
}

/// What a class, and so each type of it, can never do.
fn check_limits(&Definition { class, ref figures, .. }: &Definition<'_>, at: &At<'_>) {
    for behaviour in [Behaviour::Charge, Behaviour::Breakaway] {
        if class != Class::Cavalry && figures.behaviours.contains(&behaviour) {
            at.error(Code::BrokenRule, format_args!("only cavalry can have \"{behaviour}\""));
        }
    }
    if class == Class::Archer && figures.behaviours.contains(&Behaviour::Counter) {
        at.error(Code::BrokenRule, "archers can never have \"counter\"");
    }
}

/// `#rrggbb`, or `#rgb`.
fn colour(text: &str, at: &At<'_>) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').and_then(|digits| {
        digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<Vec<u8>>>()
    });
    match digits.as_deref() {
        Some(&[red, green, blue]) => Some([red, green, blue].map(|digit| 17 * digit)),
        Some(pairs @ [_, _, _, _, _, _]) => Some([0, 2, 4].map(|i| 16 * pairs[i] + pairs[i + 1])),
        _ => at.fail(
            Code::WrongType,
            format_args!("expected a colour such as \"#7ab8e0\", found {}", quoted(text)),
        ),
    }
}
