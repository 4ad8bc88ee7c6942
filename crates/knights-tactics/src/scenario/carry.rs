//! Campaigns: bringing the survivors of one battle into the next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Report, form};

use super::{Contents, Scenario};
use crate::{Battle, UnitId, UnitRef};

impl Scenario {
    /// This scenario as the next battle of a campaign.
    ///
    /// Each unit with a [key](crate::Deployment::key) gets the soldiers, generals and meta of that
    /// key's survivor in `earlier`. One that died there, or in a battle before that, is left out, with
    /// the triggers that wait for it and the edits that name it; the later units' ids then fall. A unit
    /// whose key `earlier` lacks is as written.
    ///
    /// ```
    /// use knights_tactics::{Battle, Edit, Scenario};
    ///
    /// let scenario = Scenario::from_json(
    ///     r#"{"units": [{"name": "Bows", "key": "bows", "type": "archer", "x": 0, "y": 0, "player": 1},
    ///                   {"name": "Foe", "type": "warrior", "x": 9, "y": 9, "player": 2}]}"#,
    /// )?;
    /// let mut first = Battle::new(&scenario, 1);
    /// first.edit(Edit::from_json(r#"{"type": "set", "unit": "Bows", "soldiers": 43}"#)?)?;
    /// assert_eq!(scenario.carrying(&first)?.units()[0].soldiers(), Some(43));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An objective names a unit that died, or what is left is not a sound scenario: a side has no
    /// unit, say, or a survivor has more soldiers than its type here.
    pub fn carrying(&self, earlier: &Battle) -> Result<Self, Report> {
        let before = &*earlier.scenario().contents;
        let keyed = before.units.iter().zip(&earlier.state().pieces);
        let keyed = BTreeMap::from_iter(keyed.filter_map(|it| Some((it.0.key()?, it))));
        let died = keyed.iter().filter(|(_, it)| it.1.soldiers == 0).map(|(&key, _)| key);
        let long_dead = before.fallen.iter().chain(&self.contents.fallen).map(String::as_str);
        let fallen =
            BTreeSet::from_iter(long_dead.filter(|key| !keyed.contains_key(key)).chain(died));

        let mut contents = Contents { units: Vec::new(), ..(*self.contents).clone() };
        contents.fallen = fallen.iter().map(|&key| key.to_owned()).collect();
        let mut ids = Vec::new();
        for unit in self.units() {
            let lives = unit.key().is_none_or(|key| !fallen.contains(key));
            ids.push(lives.then(|| UnitId::of(contents.units.len())));
            let mut unit = unit.clone();
            if let Some(&(survivor, piece)) = unit.key().and_then(|key| keyed.get(key)) {
                unit.generals.clone_from(&survivor.generals);
                unit.meta = survivor.meta.clone().or(unit.meta);
                unit = unit.with_soldiers(piece.soldiers);
            }
            contents.units.extend(lives.then_some(unit));
        }
        self.renumber(&mut contents, &ids)?;
        Self { contents: Arc::new(contents), ..self.clone() }.with_rules(&self.rules)
    }

    /// Gives the units that `contents` names their new `ids`.
    fn renumber(&self, contents: &mut Contents, ids: &[Option<UnitId>]) -> Result<(), Report> {
        let keeps = |unit: Option<&mut UnitRef>| {
            unit.is_none_or(|unit| {
                unit.id().and_then(|old| ids[old.index()]).map(|new| *unit = new.into()).is_some()
            })
        };
        contents.triggers.retain_mut(|trigger| {
            trigger.edits.retain_mut(|edit| keeps(edit.unit_mut()));
            keeps(trigger.when.unit_mut()) && !trigger.edits.is_empty()
        });
        let ((), problems) = form::collect(|at| {
            for (index, objective) in contents.objectives.iter_mut().enumerate() {
                let Some(old) = objective.unit else { continue };
                objective.unit = ids[old.index()].or_else(|| {
                    let name = quoted(self.units()[old.index()].name());
                    let message =
                        format!("this objective is about {name}, who died in an earlier battle");
                    at.key("objectives").index(index).key("unit").fail(Code::Conflict, message)
                });
            }
        });
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }
}
