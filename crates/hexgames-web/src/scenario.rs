//! Knights scenarios.

use hexgames_calls::argument;
use hexgeo_files::{Report, json};
use knights_tactics::Rules;
use wasm_bindgen::prelude::*;

use crate::refusal::Answer;

#[wasm_bindgen]
pub fn shipped_scenarios() -> Vec<String> {
    knights_tactics::Scenario::SHIPPED.iter().map(|&name| name.to_owned()).collect()
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Scenario {
    pub(crate) scenario: knights_tactics::Scenario,
    warnings: Report,
}

#[wasm_bindgen]
impl Scenario {
    pub fn shipped(name: &[u8], rules: Option<Vec<u8>>) -> Answer<Scenario> {
        use knights_tactics::Scenario as Shipped;
        let scenario = argument::shipped(name, Shipped::SHIPPED, Shipped::shipped)?;
        let Some(rules) = rules else { return Ok(Self { scenario, warnings: Report::new() }) };
        let (rules, warnings) = Rules::from_json_with_warnings(rules)?;
        Ok(Self { scenario: scenario.with_rules(&rules)?, warnings })
    }

    pub fn read(file: &[u8], rules: Option<Vec<u8>>) -> Answer<Scenario> {
        let rules = rules.map(Rules::from_json_with_warnings).transpose()?;
        let (rules, of_rules) = rules.unwrap_or_else(|| (Rules::standard(), Report::new()));
        let (scenario, own) = knights_tactics::Scenario::from_json_with_rules(file, &rules)?;
        Ok(Self { scenario, warnings: of_rules.into_iter().chain(own).collect() })
    }

    pub fn warnings(&self) -> String {
        json::to_line(self.warnings.problems())
    }

    pub fn to_json(&self) -> String {
        self.scenario.to_json()
    }
}
