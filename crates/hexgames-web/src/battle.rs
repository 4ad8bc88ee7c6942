//! Knights battles, imagined states and computer players.

use std::fmt;

use hexgames_calls::argument::read;
use hexgames_calls::knights;
use hexgeo_files::json::to_line;
use knights_tactics::{AiKind, Command, Guesses, Player, UnitId, View, Viewpoint};
use wasm_bindgen::prelude::*;

use crate::refusal::Answer;
use crate::scenario::Scenario;

/// A player's, or with `null` the referee's.
fn viewpoint(player: &[u8]) -> Answer<Viewpoint> {
    Ok(knights::viewpoint(read("player", player)?))
}

#[wasm_bindgen]
pub struct Ai(Box<dyn knights_tactics::Ai + Send>);

impl fmt::Debug for Ai {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Ai")
    }
}

#[wasm_bindgen]
impl Ai {
    #[wasm_bindgen(constructor)]
    pub fn new(kind: &[u8], seed: &[u8]) -> Answer<Ai> {
        Ok(Self(read::<AiKind>("kind", kind)?.create(read("seed", seed)?)))
    }

    pub fn choose(&mut self, battle: &Battle) -> Answer<String> {
        let view = battle.mover();
        view.check(Command::EndTurn)?;
        Ok(self.0.choose(&view).to_json())
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Battle(knights_tactics::Battle);

impl Battle {
    fn mover(&self) -> View {
        self.0.view(self.0.current_player())
    }
}

#[wasm_bindgen]
impl Battle {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &Scenario, seed: &[u8]) -> Answer<Battle> {
        Ok(Self(knights_tactics::Battle::new(&scenario.scenario, read("seed", seed)?)))
    }

    pub fn read(file: &[u8]) -> Answer<Battle> {
        Ok(Self(knights_tactics::Battle::from_json(file)?))
    }

    pub fn current_player(&self) -> u32 {
        self.0.current_player().number()
    }

    pub fn outcome(&self) -> String {
        to_line(&self.0.outcome())
    }

    pub fn state(&self) -> String {
        to_line(self.0.state())
    }

    pub fn view(&self, player: &[u8]) -> Answer<String> {
        Ok(to_line(&self.0.view(viewpoint(player)?)))
    }

    pub fn briefing(&self, player: &[u8]) -> Answer<String> {
        Ok(knights::briefing(&self.0, viewpoint(player)?).to_string())
    }

    pub fn legal_commands(&self, unit: &[u8]) -> Answer<String> {
        Ok(to_line(&match read::<Option<UnitId>>("unit", unit)? {
            Some(unit) => self.mover().legal_commands_for(unit),
            None => self.0.legal_commands(),
        }))
    }

    pub fn reach(&self, unit: &[u8]) -> Answer<String> {
        Ok(to_line(&self.mover().reach(read("unit", unit)?)?))
    }

    pub fn route(&self, unit: &[u8], to: &[u8]) -> Answer<String> {
        Ok(to_line(&self.0.route(read("unit", unit)?, read("to", to)?)?))
    }

    pub fn journey(&self, unit: &[u8], to: &[u8]) -> Answer<String> {
        Ok(to_line(&self.mover().journey(read("unit", unit)?, read("to", to)?)?))
    }

    pub fn forecast(&self, command: &[u8]) -> Answer<String> {
        Ok(to_line(&self.0.forecast(Command::from_json(command)?)?))
    }

    pub fn submit(&mut self, command: &[u8]) -> Answer<String> {
        Ok(to_line(self.0.submit(Command::from_json(command)?)?))
    }

    pub fn why_no_undo(&self, player: &[u8]) -> Answer<Option<String>> {
        Ok(self.0.check_undo(viewpoint(player)?).err().map(|error| error.to_string()))
    }

    pub fn undo(&mut self, player: &[u8]) -> Answer<String> {
        Ok(self.0.undo(viewpoint(player)?)?.to_json())
    }

    pub fn events(&self, player: &[u8], since: &[u8]) -> Answer<String> {
        Ok(to_line(knights::events(&self.0, viewpoint(player)?, read("since", since)?)))
    }

    pub fn log(&self, player: &[u8], since: &[u8]) -> Answer<String> {
        Ok(to_line(&knights::log(&self.0, viewpoint(player)?, read("since", since)?)))
    }

    pub fn play_turn(&mut self, ai: &mut Ai) -> Answer<()> {
        Ok(self.0.play_turn(&mut *ai.0)?)
    }

    pub fn play_out(&mut self, one: &[u8], two: &[u8]) -> Answer<String> {
        let kinds: [AiKind; 2] = [read("one", one)?, read("two", two)?];
        let [mut one, mut two] = kinds.map(|kind| kind.create(self.0.seed()));
        Ok(to_line(&self.0.play_out(&mut *one, &mut *two)?))
    }

    pub fn imagine(&self, player: &[u8], seed: &[u8]) -> Answer<State> {
        let view = self.0.view(read::<Player>("player", player)?);
        Ok(State(view.imagine(&Guesses::new(read("seed", seed)?))?))
    }

    pub fn copy(&self) -> Battle {
        Self(self.0.clone())
    }

    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    pub fn to_svg(&self, player: &[u8]) -> Answer<String> {
        Ok(self.0.view(viewpoint(player)?).to_svg())
    }

    pub fn to_html(&self) -> String {
        self.0.to_html()
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct State(knights_tactics::State);

#[wasm_bindgen]
impl State {
    pub fn current_player(&self) -> u32 {
        self.0.current_player().number()
    }

    pub fn outcome(&self) -> String {
        to_line(&self.0.outcome())
    }

    pub fn state(&self) -> String {
        to_line(&self.0)
    }

    pub fn legal_commands(&self) -> String {
        to_line(&self.0.legal_commands())
    }

    pub fn apply(&mut self, command: &[u8]) -> Answer<()> {
        Ok(self.0.apply(Command::from_json(command)?)?)
    }

    pub fn copy(&self) -> State {
        Self(self.0.clone())
    }
}
