//! Scenarios.

use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Problem};
use knights_tactics::{
    Battle, Battlefield, BattlefieldError, BoardSize, Class, ImportOptions, Rules, Scenario, State,
    Viewpoint,
};

use crate::argument::{Lent, Within};
use crate::file::File;
use crate::object::saved;
use crate::output::Problems;
use crate::tiled::{self, Files};
use crate::{Answer, Argument, Entry, FileType, Input, Refusal, Type};

/// A limit on the rounds of a battle.
pub type MaxRounds = Within<1, { Scenario::MAX_ROUNDS }>;

files! {
    Rules => FileType::of("RulesFile"),
    Scenario => FileType {
        class: Some("Scenario"),
        shipped: Scenario::SHIPPED,
        ..FileType::of("ScenarioFile")
    },
}

results!(Problem => Type::Shape("Problem"));
arguments! {
    BoardSize => Type::List(&Type::Int),
    Class => Type::Text,
    ImportOptions => Type::Shape("ImportOptions"),
}

impl From<BattlefieldError> for Refusal {
    fn from(error: BattlefieldError) -> Self {
        let name = if matches!(error, BattlefieldError::Size { .. }) { "size" } else { "army" };
        Self::of_argument(name, Code::OutOfRange, error)
    }
}

impl<'a> Argument<'a> for Rules {
    const TYPE: Type = <File<'a, Self>>::TYPE;

    fn read(input: Input<'a>) -> Answer<Self> {
        input.read::<File<'a, Self>>()?.load(Self::from_json_with_warnings)
    }
}

impl File<'_, Scenario> {
    fn under(&self, rules: Option<Rules>) -> Answer<Scenario> {
        match (self.ready(Scenario::shipped)?, rules) {
            (Some(scenario), None) => Ok(scenario),
            (Some(scenario), Some(rules)) => Ok(scenario.with_rules(&rules)?),
            (None, rules) => {
                let rules = rules.unwrap_or_else(Rules::standard);
                self.load(|json| Scenario::from_json_with_rules(json, &rules))
            }
        }
    }
}

impl<'a> Argument<'a> for Scenario {
    const TYPE: Type = <File<'a, Self>>::TYPE;

    fn read(input: Input<'a>) -> Answer<Self> {
        input.read::<File<'a, Self>>()?.under(None)
    }
}

class! {
    /// A board with two armies, checked against its rules.
    pub(super) SCENARIO: Scenario as "Scenario" = [CALLS] {
        fn describe(&self) -> String {
            format!("Scenario {} of {} units", quoted(self.name()), self.units().len())
        }

        fn equals(&self, other: &Self) -> bool {
            self == other
        }

        /// As a battle, whose save holds the rules too.
        fn save(&self) -> Option<Vec<Vec<u8>>> {
            Some(vec![Battle::new(self, 0).to_json().into()])
        }

        fn restore(files: &[Vec<u8>]) -> Answer<Self> {
            Ok(Battle::from_json(saved(files, 0))?.scenario().clone())
        }
    }
}

const CALLS: &[Entry] = calls! { Scenario, |scenario, call|
    /// Takes a shipped scenario's name or a `knights_scenario` file. `rules` is a `knights_rules`
    /// file, to play it under other rules than the standard ones.
    Constructor new(source: File<'_, Scenario>, rules: Option<Rules>) -> Scenario {
        source.under(rules)?
    }

    /// A battlefield that is the same for both sides, with a road between the camps.
    ///
    /// `size` is the width and an even height, by default 16 by 12. `army` lists each side's classes
    /// from the front rank back: by default three warriors, two cavalry, two archers and a mage.
    Function mirrored(
        seed: u64,
        #[option] size: Option<BoardSize>,
        #[option] army: Option<Vec<Class>>,
        #[option] castles: bool = true,
        #[option] rules: Option<Rules>,
    ) -> Scenario {
        let field = rules.iter().fold(Battlefield::new().with_castles(castles), Battlefield::with_rules);
        field.with_layout(size.unwrap_or_default(), army.as_deref().unwrap_or(&Battlefield::ARMY))?.generate(seed)
    }

    /// Makes a board of the text of a map that was painted in Tiled. `files` has the text of each tile
    /// set that it names, by its path.
    Function from_tiled(
        map: String,
        files: Option<Files>,
        settings: ImportOptions = {},
        rules: Option<Rules>,
    ) -> Scenario [Long] {
        let (map, rules) = (tiled::read(&map, files.as_ref())?, rules.unwrap_or_else(Rules::standard));
        let (scenario, doubts) = Scenario::from_tiled(&map, &settings, &rules)?;
        call.warn(doubts);
        scenario
    }

    /// What was doubtful in its files.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// What loads, but can hardly be meant, such as a castle that the enemy can never get at.
    Method lint() -> Vec<Problem> [Long] { scenario.lint().into_iter().collect() }

    /// The next battle of a campaign. Each unit with a `key` is as it survived an earlier battle,
    /// and is left out if it died there.
    Method carrying(earlier: Lent<'_, Battle>) -> Scenario { scenario.carrying(&earlier)? }

    /// The text of its `knights_scenario` file.
    Method to_json() -> String { scenario.to_json() }

    /// The board as the battle begins.
    Method to_svg() -> String [Slow] { State::new(scenario, 0).view(Viewpoint::Referee).to_svg() }
};
