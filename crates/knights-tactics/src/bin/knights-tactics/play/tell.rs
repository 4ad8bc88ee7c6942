//! Units, hexes and forecasts in words.

use hexgeo_files::text::{printable, shortened};
use knights_tactics::{
    Blow, Castle, Command, CommandError, Forecast, Journey, Modifier, Pos, Push, Scenario,
    TerrainType, Unit, UnitType, View, Visibility,
};

use super::notation::{name, place, side, spaced, tag};
use super::order::typed;

/// An error's text as a sentence.
pub(super) fn sentence(error: impl ToString) -> String {
    let text = error.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// What the battle is about.
pub(super) fn briefing(scenario: &Scenario, view: &View) -> Vec<String> {
    let title =
        if scenario.name().is_empty() { String::new() } else { name(scenario.name()) + "." };
    let story = [&title, scenario.description(), scenario.victory_description()].join(" ");
    let story = story.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines = vec![printable(&shortened(&story, 1000)).into_owned()];
    let unusual = view.objectives().len() + usize::from(view.survival_rounds().is_some());
    lines.extend(view.describe_victory().into_iter().take(unusual));
    lines.push("Type a unit's number to see what it can do, and `end` to end your turn.".into());
    lines.retain(|line| !line.is_empty());
    lines
}

/// The objectives that the player is on its way to.
pub(super) fn progress(view: &View) -> impl Iterator<Item = String> {
    let lines = view.describe_victory().into_iter().enumerate();
    lines
        .filter(|&(index, _)| view.outcome().is_none() && view.progress(index) > Some(0))
        .map(|(_, line)| line)
}

pub(super) fn unit(view: &View, unit: Unit<'_>) -> String {
    let mut facts = vec![
        format!("{}/{} men", unit.soldiers(), unit.max_soldiers()),
        format!("{}/{} AP", unit.action_points(), unit.max_action_points()),
        format!("morale {}", unit.morale()),
        format!("will {}", unit.will()),
        format!("facing {}", unit.facing().abbreviation()),
    ];
    facts.extend(unit.generals().map(|general| format!("led by {}", name(&spaced(general)))));
    facts.extend(unit.is_routed().then(|| "routed".to_owned()));
    facts.extend(unit.is_disrupted().then(|| "disrupted".to_owned()));
    let opponent = unit.engaged_with().and_then(|id| view.unit(id));
    facts.extend(opponent.map(|opponent| format!("engaged with {}", tag(opponent))));
    facts.extend(unit.has_acted().then(|| "has attacked".to_owned()));
    facts.extend(unit.has_healed().then(|| "has healed".to_owned()));
    let ground = match (unit.garrison(), view.terrain_type(unit.pos())) {
        (None, Some(terrain)) => spaced(terrain.name()),
        _ => "in the castle".to_owned(),
    };
    let (tag, name, class, at) =
        (tag(unit), name(unit.name()), spaced(unit.unit_type().name()), place(unit.pos()));
    let traits = traits(view, unit.unit_type());
    format!("{tag} {name}, {class} at {at} ({ground}): {}{traits}.", facts.join(", "))
}

/// What a type does that no standard class does, each after a semicolon.
pub(super) fn traits(view: &View, unit_type: &UnitType) -> String {
    let (terrains, range) = (view.rules().terrain_types(), unit_type.figures().range);
    let entered = |wanted: fn(&TerrainType) -> bool| {
        let entered = terrains.iter().filter(|it| unit_type.can_enter(it) && wanted(it));
        Vec::from_iter(entered.map(|it| spaced(it.name()))).join(", ")
    };
    let is_confined = terrains.iter().any(|it| it.base().is_passable() && !unit_type.can_enter(it));
    let unusual = entered(|it| !it.base().is_passable());
    let traits = [
        match unit_type.flies() {
            true => Some("flies".to_owned()),
            false if is_confined => Some(format!("enters only {}", entered(|_| true))),
            false => (!unusual.is_empty()).then(|| format!("also enters {unusual}")),
        },
        (unit_type.min_range() > 1).then(|| format!("range {} to {range}", unit_type.min_range())),
        unit_type.is_indirect().then(|| "needs no line of fire".to_owned()),
        (unit_type.hit_percent() != 100).then(|| format!("{}% to hit", unit_type.hit_percent())),
        unit_type.heals().map(|it| format!("heals {} within {}", it.soldiers, it.range)),
    ];
    traits.into_iter().flatten().map(|it| format!("; {it}")).collect()
}

/// What one of the player's units can do now.
pub(super) fn options(view: &View, unit: Unit<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    let commands = view.legal_commands_for(unit.id());
    for &command in &commands {
        if let Ok(forecast) = view.forecast(command) {
            lines.push(format!("`{}`: {}.", typed(view, command), outcome(&forecast)));
        } else if matches!(command, Command::EnterGarrison { .. }) {
            lines.push(format!("`{}`: into the castle.", typed(view, command)));
        }
    }
    lines.push(match view.reach(unit.id()) {
        _ if commands.iter().any(|command| matches!(command, Command::ExitGarrison { .. })) => {
            "`leave X,Y`: out to a hex in brackets.".to_owned()
        }
        Ok(reach) if reach.is_empty() => "It can move no further.".to_owned(),
        Ok(_) => "`move X,Y` to a hex in brackets; square ones leave the AP to attack.".to_owned(),
        Err(error) => format!("It cannot move: {error}."),
    });
    lines
}

fn outcome(forecast: &Forecast) -> String {
    let odds = |blow: &Blow| match blow.chance_percent {
        100 => String::new(),
        chance => format!("{chance}% to hit; "),
    };
    let kills = |blow: &Blow| match blow.soldiers {
        0 => format!("kills all {}", blow.casualties),
        left if blow.routs => {
            format!("kills {} of {} and routs it", blow.casualties, blow.casualties + left)
        }
        left => format!("kills {} of {}", blow.casualties, blow.casualties + left),
    };
    match forecast {
        Forecast::Attack { cost, blow, counter, counter_if_missed, .. } => {
            let losses = counter.as_ref().map_or(0, |counter| counter.casualties);
            let rout =
                if counter.as_ref().is_some_and(|it| it.routs) { " and is routed" } else { "" };
            let or =
                counter_if_missed.as_ref().map(|it| format!(", or {} on a miss", it.casualties));
            let risk = counter.iter().chain(counter_if_missed).find(|it| it.chance_percent < 100);
            let risk = risk.map(|it| format!(" if the answer hits ({}%)", it.chance_percent));
            let [or, risk] = [or, risk].map(Option::unwrap_or_default);
            format!(
                "{}{} ({}), loses {losses}{rout}{or}{risk}; {cost} AP",
                odds(blow),
                kills(blow),
                blow.arc
            )
        }
        Forecast::Charge { cost, will_cost, blow, push, .. } => {
            let push = match push {
                Push::Yes => "drives it back",
                Push::No => "no push",
                Push::Unknown => "may drive it back",
            };
            format!(
                "{}{} ({}), {push}; {cost} AP, {will_cost} will",
                odds(blow),
                kills(blow),
                blow.arc
            )
        }
        Forecast::Siege { cost, damage, health, .. } => {
            format!("{damage} damage, leaving {health}; {cost} AP")
        }
        Forecast::Breakaway { cost, will_cost, chance_percent, .. } => {
            format!("{chance_percent}% to free its next move; {cost} AP, {will_cost} will")
        }
        Forecast::Heal { cost, gained, soldiers, .. } => {
            format!("gives back {gained} men, making {soldiers}; {cost} AP")
        }
        _ => "see the rules".to_owned(),
    }
}

/// The route of a move, or the outcome of any other command with every factor in it.
pub(super) fn forecast(view: &View, command: Command) -> Result<Vec<String>, CommandError> {
    let order = typed(view, command);
    if let Command::Move { unit, to } = command {
        let Journey { path, cost, turns, stops, .. } = view.journey(unit, to)?;
        let places =
            |hexes: &[Pos]| hexes.iter().map(|&pos| place(pos)).collect::<Vec<_>>().join(" > ");
        return Ok(vec![match turns {
            1 => format!("`{order}`: {cost} AP, by {}.", places(&path)),
            _ => format!(
                "{} is {turns} turns away ({cost} AP), stopping at {}.",
                place(to),
                places(&stops)
            ),
        }]);
    }
    let forecast = view.forecast(command)?;
    let mut lines = vec![format!("`{order}`: {}.", outcome(&forecast))];
    match &forecast {
        Forecast::Attack { blow, counter, .. } => {
            lines.push(working("Blow", blow));
            lines.extend(counter.iter().map(|counter| working("Counter", counter)));
        }
        Forecast::Charge { blow, .. } => lines.push(working("Blow", blow)),
        Forecast::Siege { power, modifiers, .. } => {
            lines.push(format!("Power {power}{}.", factors(modifiers)));
        }
        _ => {}
    }
    Ok(lines)
}

fn working(title: &str, blow: &Blow) -> String {
    let Blow { fighting, power, defence, casualties, morale, .. } = blow;
    let factors = factors(&blow.modifiers);
    format!(
        "{title}: {fighting} fight, power {power} against defence {defence}{factors}: \
         {casualties} killed, morale to {morale}."
    )
}

fn factors(modifiers: &[Modifier]) -> String {
    modifiers.iter().map(|it| format!(", {} ×{}", spaced(it.kind.name()), it.factor)).collect()
}

/// All that the player knows of a hex.
pub(super) fn hex(view: &View, pos: Pos) -> Vec<String> {
    let aims = view.objectives().iter().zip(view.describe_victory());
    let aims = aims.filter(|(objective, _)| objective.hexes().contains(&pos)).map(|(_, line)| line);
    let Some(terrain) = view.terrain_type(pos) else {
        return [format!("{}: unexplored.", place(pos))].into_iter().chain(aims).collect();
    };
    let mut facts = vec![spaced(terrain.name())];
    facts.push(match terrain.figures() {
        Some(figures) => format!("defence +{}", figures.defence),
        None => "impassable".to_owned(),
    });
    let (cover, heals, morale) = (terrain.cover_percent(), terrain.heals(), terrain.morale());
    facts.extend((cover > 0).then(|| format!("cover {cover}%")));
    facts.extend((heals > 0).then(|| format!("heals {heals} a turn")));
    facts.extend((morale != 0).then(|| format!("morale {morale:+} a turn")));
    facts.extend(terrain.blocks_sight().then(|| "blocks sight".to_owned()));
    facts.extend(terrain.disrupts_cavalry().then(|| "disrupts cavalry".to_owned()));
    facts.extend(match view.visibility(pos) {
        Visibility::Visible => None,
        Visibility::Partial => Some("at the edge of sight".to_owned()),
        Visibility::Explored | Visibility::Hidden => Some("out of sight".to_owned()),
    });
    let mut lines = vec![format!("{}: {}.", place(pos), facts.join(", "))];
    lines.extend(view.castles().filter(|it| it.pos() == pos).map(|it| castle(view, it)));
    lines.extend(view.unit_at(pos).map(|it| unit(view, it)));
    lines.extend(view.contacts().filter(|&at| at == pos).map(contact));
    lines.extend(aims);
    lines
}

fn castle(view: &View, castle: Castle<'_>) -> String {
    let whose = format!("{}'s castle at {}", side(castle.player()), place(castle.pos()));
    if castle.has_fallen() {
        return whose + " has fallen.";
    }
    let inside = castle.garrison().unwrap_or_default().into_iter().filter_map(|id| view.unit(id));
    let inside: String = inside.map(|unit| format!(", holding {}", tag(unit))).collect();
    format!("{whose}: health {}/{}{inside}.", castle.health(), castle.max_health())
}

fn contact(pos: Pos) -> String {
    format!("An enemy at {}, too far off to make out.", place(pos))
}

/// Both armies and their castles, as far as the player knows them.
pub(super) fn armies(view: &View) -> Vec<String> {
    let entries = view.roster().map(|entry| {
        let unknown =
            || format!("#{} {}, {}", entry.id, name(entry.name), spaced(entry.unit_type.name()));
        if let Some(due) = entry.arrives {
            return format!("{}: arrives at {} in round {}.", unknown(), place(due.at), due.round);
        }
        match (view.unit(entry.id), view.last_seen(entry.id)) {
            (Some(known), _) => unit(view, known),
            _ if entry.reserve.is_some() => format!("{}: in reserve.", unknown()),
            _ if entry.destroyed => format!("{}: destroyed.", unknown()),
            (None, None) => format!("{}: not yet seen.", unknown()),
            (None, Some(seen)) => {
                let (at, turn, men) = (place(seen.at), seen.turn, seen.soldiers);
                format!("{}: last seen at {at} in round {turn}, with {men} men.", unknown())
            }
        }
    });
    let castles = view.castles().map(|it| castle(view, it));
    entries.chain(view.contacts().map(contact)).chain(castles).collect()
}
