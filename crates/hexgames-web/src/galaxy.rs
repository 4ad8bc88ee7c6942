//! Eclipse galaxies.

use eclipse_map::{Action, PlayerId, Setup};
use hexgames_calls::argument::read;
use hexgames_calls::eclipse;
use hexgeo_files::Report;
use hexgeo_files::json::to_line;
use wasm_bindgen::prelude::*;

use crate::refusal::Answer;

#[wasm_bindgen]
pub fn eclipse_choices() -> String {
    eclipse::choices().to_string()
}

#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct Galaxy {
    galaxy: eclipse_map::Galaxy,
    /// Those of its setup or its file.
    warnings: Report,
}

impl Galaxy {
    fn player(&self, player: &[u8]) -> Answer<PlayerId> {
        Ok(eclipse::seated(&self.galaxy, read("player", player)?)?)
    }
}

#[wasm_bindgen]
impl Galaxy {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &[u8], seed: &[u8]) -> Answer<Galaxy> {
        let (setup, warnings) = Setup::from_json_with_warnings(setup)?;
        Ok(Self { galaxy: eclipse::galaxy(&setup, read("seed", seed)?)?, warnings })
    }

    pub fn read(file: &[u8]) -> Answer<Galaxy> {
        let (galaxy, warnings) = eclipse_map::Galaxy::from_json_with_warnings(file)?;
        Ok(Self { galaxy, warnings })
    }

    pub fn warnings(&self) -> String {
        to_line(self.warnings.problems())
    }

    pub fn can_undo(&self) -> bool {
        self.galaxy.history().next().is_some()
    }

    pub fn view(&self) -> String {
        self.galaxy.view().to_json()
    }

    pub fn legal_actions(&self, player: &[u8]) -> Answer<String> {
        Ok(to_line(&self.galaxy.legal_actions(self.player(player)?)))
    }

    pub fn apply(&mut self, action: &[u8]) -> Answer<String> {
        Ok(to_line(&self.galaxy.apply(Action::from_json(action)?)?))
    }

    pub fn undo(&mut self) -> String {
        to_line(&self.galaxy.undo())
    }

    pub fn simulate(&mut self, seed: &[u8]) -> Answer<()> {
        self.galaxy.simulate(read("seed", seed)?);
        Ok(())
    }

    pub fn explorable_zones(&self, player: &[u8]) -> Answer<String> {
        Ok(to_line(&self.galaxy.explorable_zones(self.player(player)?)))
    }

    pub fn explore_odds(&self, player: &[u8], zone: &[u8]) -> Answer<String> {
        Ok(to_line(&self.galaxy.explore_odds(self.player(player)?, read("zone", zone)?)?))
    }

    pub fn reach(&self, player: &[u8], from: &[u8], moves: &[u8]) -> Answer<String> {
        let (player, from) = (self.player(player)?, read("from", from)?);
        Ok(eclipse::reach(&self.galaxy, player, from, read("moves", moves)?)?.to_string())
    }

    pub fn tally(&self) -> String {
        to_line(&self.galaxy.tally())
    }

    pub fn deal(&self, seed: &[u8]) -> Answer<Galaxy> {
        Ok(Self { galaxy: self.galaxy.deal(read("seed", seed)?), warnings: Report::new() })
    }

    pub fn copy(&self) -> Galaxy {
        self.clone()
    }

    pub fn to_json(&self) -> String {
        self.galaxy.to_json()
    }

    pub fn to_svg(&self, explorer: &[u8]) -> Answer<String> {
        Ok(eclipse::svg(&self.galaxy, read("explorer", explorer)?)?)
    }
}
