//! The odds of battles.

use eclipse_map::{Attack, Battle, BattleOdds, Blueprint, CombatClass, Effort};
use hexgeo_files::Report;

use crate::file::File;
use crate::{Answer, FileType, Type};

files!(Battle => FileType::of("Battle"));
arguments! {
    Attack => Type::Shape("Attack"),
    CombatClass => Type::Alias("CombatClass", &Type::Text),
    Effort => Type::Shape("Effort"),
}
results! {
    Battle => Type::Shape("Battle"),
    BattleOdds => Type::Shape("BattleOdds"),
    Blueprint => Type::Shape("Blueprint"),
}

impl File<'_, Battle> {
    /// A misspelt key is an error here, since it would give the odds of another battle.
    pub(super) fn strictly(&self) -> Answer<Battle> {
        self.load(|json| match Battle::from_json_with_warnings(json)? {
            (battle, doubts) if doubts.is_empty() => Ok((battle, Report::new())),
            (_, doubts) => Err(doubts.into_strict()),
        })
    }
}
