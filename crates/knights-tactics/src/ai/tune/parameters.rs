//! Greedy's weights as a list of real numbers, each with its step and its bounds.

use serde::Deserialize;
use serde_json::Value;

use crate::ai::role::Role;
use crate::ai::weights::Weights;

/// The shift of a weight, in steps, for a probe that outweighs all before it (AdaGrad).
const GAIN: f32 = 0.25;
/// The sum of squared gains that a weight starts with, so that its first probes do not throw it about.
const INERTIA: f32 = 0.15;

/// A weight's step, least and most. The bounds keep the habits that a player is expected to
/// have, such as healing or waiting for its archers, where self-play alone would not.
fn range(path: &[&str]) -> (i32, i32, i32) {
    match *path {
        // It is the unit of all the others.
        ["roles", "line", "worth"] => (0, 1000, 1000),
        // A probe is of one unit, and cannot tell which should go first.
        ["roles", _, "eagerness" | "restlessness"] => (0, -600, 600),
        ["roles", "line", "lead", "1"] => (4, 4, 12),
        ["roles", "shooter", "trail"] => (8, 25, 80),
        ["roles", role, name, ..] => match name {
            "worth" if matches!(role, "rider" | "shooter") => (300, 500, 3000),
            "worth" => (150, 200, 2000),
            "advance" | "explore" => (5, 2, 60),
            "counter" | "melee" => (35, 20, 300),
            "fear_adjacent" | "fear_range" | "fear_reach" => (13, 0, 150),
            "cover" | "ground" => (35, 0, 300),
            "pin" | "pin_line" | "pin_rider" | "pinned" | "pinned_weak" => (60, -400, 700),
            "lookout" | "company" | "spare" | "straggle" | "cohesion" | "press" | "targets" => {
                (5, -40, 40)
            }
            "raid" => (4, if role == "support" { 15 } else { -20 }, 50),
            "odds" | "shoulder" | "unseen" | "spotted" => (12, -100, 100),
            "readiness" | "trail" => (8, 0, 80),
            "target_bonus" => (25, -80, 200),
            "fear_bonus" => (40, -95, 200),
            "lead" => (8, 4, 80),
            "flank" | "pile_on" => (25, -150, 250),
            _ => unreachable!("{path:?} has no range"),
        },
        ["castles", "storms", turn, name] => match name {
            "need" => (20, 50, 250),
            "castle" if turn == "0" => (5000, 2000, 40_000),
            "castle" => (1200, 0, 15_000),
            "raid" => (12, 0, 150),
            "held_up" => (60, 0, 600),
            _ => (35, 10, 250),
        },
        ["castles", name, ..] => match name {
            "worth" => (300, 300, 4000),
            "detour" => (4, -9, 30),
            "fire" | "recall" | "desperation" => (12, 0, 100),
            "guard" => (5, 6, 50),
            "stealth" => (20, 20, 100),
            "pin_raider" => (70, 0, 800),
            _ => (20, 0, 150),
        },
        ["objectives", name] => match name {
            "holding" | "pin_prey" => (200, 200, 1500),
            "denying" | "guarded_caution" => (70, 80, 600),
            "deny_detour" => (3, 0, 15),
            "errand" | "leash" => (15, 25, 150),
            "keep_up" | "huddle" | "haste" => (10, 0, 100),
            "bodyguard" => (6, 0, 50),
            _ => (35, 10, 300),
        },
        ["mechanics", "bedside"] => (10, 10, 80),
        ["mechanics", _] => (35, 40, 300),
        ["jam", "0"] => (2, 1, 12),
        ["jam", _] => (12, 32, 80),
        ["alive" | "memory_detour" | "defend"] => (4, 0, 30),
        ["will" | "gang" | "turned_away" | "probe" | "probe_memory"] => (12, 0, 100),
        ["focus" | "morale" | "screened" | "remembered" | "pin_strength" | "masked"] => {
            (20, 0, 100)
        }
        ["tied_down"] => (25, 50, 250),
        ["boldness" | "pin_support"] => (25, -90, 90),
        ["shock", _] | ["kill" | "pin_protect"] => (50, 0, 400),
        _ => unreachable!("{path:?} has no range"),
    }
}

/// Whose plans a weight can change, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Role(Role),
    Shared,
    /// It bears on the army's goals, which must be picked again.
    Goals,
    Fixed,
}

fn scope(path: &[&str]) -> Scope {
    match *path {
        _ if range(path).0 == 0 => Scope::Fixed,
        ["roles", _, "worth"] => Scope::Shared,
        ["roles", "rider", ..] => Scope::Role(Role::Rider),
        ["roles", "line", ..] => Scope::Role(Role::Line),
        ["roles", "shooter", ..] => Scope::Role(Role::Shooter),
        ["roles", "skirmisher", ..] => Scope::Role(Role::Skirmisher),
        ["roles", ..] => Scope::Role(Role::Support),
        ["defend" | "memory_detour" | "jam", ..]
        | ["castles", "storms" | "detour" | "stealth" | "gamble", ..]
        | ["objectives", "deny_detour"] => Scope::Goals,
        _ => Scope::Shared,
    }
}

/// The weights with one of them a step up, and a step down.
pub(super) struct Variant {
    pub(super) scope: Scope,
    pub(super) up: Weights,
    pub(super) down: Weights,
}

pub(super) struct Variants {
    pub(super) base: Weights,
    pub(super) all: Vec<Variant>,
}

struct Parameter {
    /// Where it is in the file, as a JSON pointer.
    pointer: String,
    scope: Scope,
    value: f32,
    step: f32,
    bounds: (f32, f32),
    /// The sum of the squares of its gains so far.
    squares: f32,
}

impl Parameter {
    fn moved(&self, steps: f32) -> f32 {
        (self.value + steps * self.step).clamp(self.bounds.0, self.bounds.1)
    }

    fn write(&self, steps: f32, file: &mut Value) {
        *file.pointer_mut(&self.pointer).expect("it came from this file") =
            (self.moved(steps).round() as i32).into();
    }
}

pub(super) struct Parameters {
    file: Value,
    all: Vec<Parameter>,
}

/// Lists the numbers under a path of the file.
fn collect(value: &Value, pointer: String, all: &mut Vec<Parameter>) {
    match value {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, it)| collect(it, format!("{pointer}/{key}"), all))
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(at, it)| collect(it, format!("{pointer}/{at}"), all));
        }
        number => {
            let path = Vec::from_iter(pointer.split('/').skip(1));
            let ((step, least, most), scope) = (range(&path), scope(&path));
            let (step, bounds) = (step as f32, (least as f32, most as f32));
            let value = number.as_f64().unwrap_or_default() as f32;
            all.push(Parameter { pointer, scope, value, step, bounds, squares: INERTIA });
        }
    }
}

impl Parameters {
    pub(super) fn tuned() -> Self {
        let mut file: Value =
            serde_json::from_str(include_str!("../weights.json")).expect("the tuner wrote it");
        file.sort_all_objects();
        let mut all = Vec::new();
        collect(&file, String::new(), &mut all);
        Self { file, all }
    }

    /// The file with the present values.
    fn file(&self) -> Value {
        let mut file = self.file.clone();
        self.all.iter().for_each(|it| it.write(0.0, &mut file));
        file
    }

    pub(super) fn variants(&self) -> Variants {
        let read = |file: &Value| Weights::deserialize(file).expect("it has the keys that ship");
        let mut file = self.file();
        let all = Vec::from_iter(self.all.iter().map(|it| {
            let [up, down] = [1.0, -1.0].map(|steps| {
                it.write(steps, &mut file);
                read(&file)
            });
            it.write(0.0, &mut file);
            Variant { scope: it.scope, up, down }
        }));
        Variants { base: read(&file), all }
    }

    /// Takes in that raising a weight by its step gained so much. `rate` scales the shift.
    pub(super) fn shift(&mut self, index: usize, gain: f32, rate: f32) {
        let it = &mut self.all[index];
        it.squares += gain * gain;
        it.value = it.moved(GAIN * rate * gain / it.squares.sqrt());
    }

    pub(super) fn to_json(&self) -> String {
        format!("{:#}\n", self.file())
    }
}
