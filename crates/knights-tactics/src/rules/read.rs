//! Checking a rules file.

use hexgeo_files::form::At;
use hexgeo_files::json::Format;
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, checked, file_type};

use super::{Layer, Rules, RulesDraft, RulesFile, TerrainRules};
use crate::{Class, Terrain};

pub(crate) const FORMAT: Format = Format::typed("knights_rules").up_to(3);
const MAX_GENERAL_NAME: usize = 100;

checked!(
    Rules as RulesDraft,
    |mut draft, at| Some(Rules::standard().changed(&mut draft, at)),
    |rules| { rules.file().draft() }
);
file_type!(Rules, FORMAT);

impl Rules {
    /// These rules with a person's changes, and a warning for each invariant that those break.
    ///
    /// After an error, they are good only for checking a scenario against.
    pub(crate) fn changed(&self, draft: &mut RulesDraft, at: &At<'_>) -> Self {
        let errors = at.error_count();
        let rules = lay(self.file().clone(), draft, at);
        if at.error_count() == errors {
            warn_of_invariants(self, &rules, at);
        }
        rules
    }
}

/// Reads the embedded file, which a test holds to be complete.
pub(super) fn standard(text: &str) -> Rules {
    let read = FORMAT.load(text.as_bytes(), |n| check(RulesFile::blank(), n.read()?, &n.into()));
    read.expect("the embedded rules are valid").0
}

/// Lays a draft's figures over those of `file`.
pub(crate) fn check(file: RulesFile, mut draft: RulesDraft, at: &At<'_>) -> Option<Rules> {
    at.sound(|| Some(lay(file, &mut draft, at)))
}

/// The draft is left with its names exact.
fn lay(mut file: RulesFile, draft: &mut RulesDraft, at: &At<'_>) -> Rules {
    draft.resolve_names(&file, at);
    for (&terrain, _) in draft.terrain.iter().flatten().filter(|it| !it.0.is_passable()) {
        file.terrain.entry(terrain).or_insert_with(|| TerrainRules::of_impassable(terrain));
    }
    file.lay(draft.clone(), at);
    let is_bad = |name: &&String| name.trim().is_empty() || name.chars().count() > MAX_GENERAL_NAME;
    for name in file.generals.keys().filter(is_bad) {
        let message = format!("expected a name of 1 to {MAX_GENERAL_NAME} characters");
        let at = at.key("generals").key(name.clone());
        at.error(Code::OutOfRange, format_args!("{message}, found {}", quoted(name)));
    }
    if let Some(routing) = file.routing.as_ref().filter(|it| it.rally < it.below) {
        let message = format!(
            "\"rally\" is {}, but must be at least \"below\", which is {}",
            routing.rally, routing.below
        );
        at.key("routing").error(Code::Conflict, message);
    }
    Rules::new(file, at)
}

/// The invariants that name a figure. A game may depart from them, but not unawares.
fn warn_of_invariants(before: &Rules, after: &Rules, at: &At<'_>) {
    let hold = |path: &'static str, number: &str, rule: &str, holds: fn(&Rules) -> bool| {
        if holds(before) && !holds(after) {
            let at = path.split('.').fold(at.clone(), |at, key| at.key(key));
            at.warn(Code::BrokenRule, format_args!("this breaks invariant {number}: {rule}"));
        }
    };
    hold("classes", "4.1", "warriors and cavalry have a range of 1, and archers of 3", |rules| {
        [Class::Warrior, Class::Cavalry, Class::Archer].map(|c| rules.class(c).range) == [1, 1, 3]
    });
    hold("combat", "4.2", "disruption halves damage and defence", |rules| {
        [rules.combat().disrupted_damage_percent, rules.combat().disrupted_defence_percent]
            == [50, 50]
    });
    hold("combat", "4.3", "a shot kills 50% more downhill and 50% fewer uphill", |rules| {
        [rules.combat().downhill_percent, rules.combat().uphill_percent] == [150, 50]
    });
    hold("blocks_sight", "6.2", "mountains block sight", |r| r.blocks_sight(Terrain::Mountains));
    hold("terrain.road", "7.2", "a road costs every class half an action point", |rules| {
        let road = &rules.file().terrain[&Terrain::Road];
        rules.unit_types().iter().all(|it| road.cost_percent * it.move_percent(road) == 50 * 100)
    });
    hold("disrupts_cavalry", "7.2", "forest and swamp disrupt cavalry", |rules| {
        rules.disrupts_cavalry(Terrain::Forest) && rules.disrupts_cavalry(Terrain::Swamp)
    });
    hold("breakaway", "9.2", "a breakaway needs 40 will and spends 10", |rules| {
        [rules.breakaway().minimum_will, rules.breakaway().will] == [40, 10]
    });
    hold("costs.rotate", "9.3", "turning by 60° costs 1", |rules| rules.costs().rotate == 1);
}
