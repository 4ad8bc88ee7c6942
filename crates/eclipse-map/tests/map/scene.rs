//! Small positions, and random play.

use eclipse_map::hexgeo::Rng;
use eclipse_map::*;
use serde_json::Value;

pub(crate) const P1: PlayerId = PlayerId::new(1);
pub(crate) const P2: PlayerId = PlayerId::new(2);
/// Player 1's home in a [`duel`], with wormholes on edges 0, 2, 3 and 5.
pub(crate) const HOME: Hex = Hex::new(2, 0);

pub(crate) const fn at(q: i32, r: i32) -> Hex {
    Hex::new(q, r)
}

pub(crate) fn tile(number: u16) -> TileId {
    TileId::new(number)
}

pub(crate) fn turn(steps: u8) -> Rotation {
    Rotation::new(steps).unwrap()
}

pub(crate) fn edges(list: &[usize]) -> DirectionSet {
    list.iter().map(|&edge| Direction::ALL[edge]).collect()
}

/// `species` at (2, 0) against Orion at (-2, 0), with the warp module and no guardians.
pub(crate) fn duel(species: &str) -> Galaxy {
    let setup = Setup::new(2).with_species([species, "orion"]).with_module(Module::Warp);
    Galaxy::new(&setup.with_guardians([]), 1).unwrap()
}

/// Lays tiles as (number, q, r, rotation), whatever the rules say. The history is lost.
pub(crate) fn lay(galaxy: Galaxy, tiles: &[(u16, i32, i32, u8)]) -> Galaxy {
    let mut draft = galaxy.to_draft();
    for &(number, q, r, steps) in tiles {
        let printed = galaxy.tile_set().tile(tile(number)).unwrap();
        draft.sectors_mut().push(DraftSector::new(printed, at(q, r), turn(steps)));
        for &ring in Ring::ALL {
            draft.stack_order_mut(ring).retain(|&id| id != printed.id());
        }
    }
    draft.to_galaxy().unwrap()
}

/// Makes a ring's stack exactly these tiles, the top one first.
pub(crate) fn stacked(galaxy: Galaxy, ring: Ring, tiles: &[u16]) -> Galaxy {
    let mut draft = galaxy.to_draft();
    *draft.stack_order_mut(ring) = tiles.iter().copied().map(tile).collect();
    draft.to_galaxy().unwrap()
}

pub(crate) fn add(galaxy: &mut Galaxy, at: Hex, piece: Piece, count: u8) {
    galaxy.apply(Action::Add { at, piece, count }).unwrap();
}

pub(crate) fn grant(galaxy: &mut Galaxy, player: PlayerId, ability: Ability) {
    galaxy.apply(Action::Grant { player, ability }).unwrap();
}

pub(crate) fn interceptor(player: PlayerId) -> Piece {
    Piece::Ship(player, ShipClass::Interceptor)
}

/// Player 1 explores, and discards the draw.
pub(crate) fn burn(galaxy: &mut Galaxy, zone: Hex) -> Outcome {
    let outcome = galaxy.apply(Action::Explore { player: P1, zone }).unwrap();
    galaxy.apply(Action::Discard { player: P1 }).unwrap();
    outcome
}

/// The reason why an action is refused; the galaxy must not change.
#[track_caller]
pub(crate) fn refusal(galaxy: &Galaxy, action: Action) -> String {
    let mut tried = galaxy.clone();
    let error = tried.apply(action).expect_err("the action is illegal");
    assert_eq!(&tried, galaxy);
    assert_eq!(galaxy.check(action), Err(error.clone()));
    error.to_string()
}

pub(crate) fn json_of(galaxy: &Galaxy) -> Value {
    serde_json::from_str(&galaxy.to_json()).unwrap()
}

/// A game with every module, and with Draco in a seat that depends on the seed.
pub(crate) fn any_game(edition: Edition, players: usize, seed: u64) -> Galaxy {
    let mut species = ["draco", "hydran", "orion", "terran", "planta", "terran"];
    species.rotate_right(seed as usize % 3);
    let setup = Setup::new(players).with_edition(edition).with_species(species[..players].to_vec());
    Galaxy::new(&setup.with_module(Module::Warp).with_module(Module::Expansion), seed).unwrap()
}

pub(crate) fn pieces(player: PlayerId) -> Vec<Piece> {
    use Piece::*;
    let ships = ShipClass::ALL.iter().map(|&class| Ship(player, class));
    let plain = [Ancient, Guardian, Defender, Discovery, Disc(player), Orbital, WarpPortal];
    ships.chain(plain).chain(Square::ALL.iter().map(|&square| Cube(square))).collect()
}

fn one<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    *rng.choose(items).unwrap()
}

/// An action of any kind; plays are legal, while edits and table forms often are not.
pub(crate) fn random_action(view: &View, rng: &mut Rng) -> Action {
    let anyone = one(rng, &view.player_ids().collect::<Vec<_>>());
    let player = view.hand().map_or(anyone, |hand| hand.player());
    let sector = one(rng, &view.sectors().collect::<Vec<_>>());
    let (at, count) = (sector.cell(), 1 + rng.below(4) as u8 / 3);
    let mut legal = view.legal_actions(player);
    match rng.below(12) {
        0 | 1 => return Action::Add { at, piece: one(rng, &pieces(anyone)), count },
        2 => {
            let present: Vec<_> =
                pieces(anyone).into_iter().filter(|&p| sector.count(p) > 0).collect();
            let piece = rng.choose(&present).copied().unwrap_or(Piece::Ancient);
            return Action::Remove { at, piece, count };
        }
        3 if rng.chance(1, 2) => {
            return Action::Grant { player, ability: one(rng, &Ability::ALL[..4]) };
        }
        3 => return Action::Revoke { player, ability: one(rng, &Ability::ALL[..4]) },
        _ if legal.is_empty() => return Action::Add { at, piece: interceptor(player), count },
        // Otherwise the kind is chosen first, so that the many disc moves do not crowd out the rest.
        4..=6 => legal = same_kind(&legal, legal[0]),
        _ => {
            let mut kinds = legal.clone();
            kinds.dedup_by_key(|action| std::mem::discriminant(action));
            legal = same_kind(&legal, one(rng, &kinds));
        }
    }
    match one(rng, &legal) {
        Action::Explore { player, zone } if rng.chance(1, 2) => {
            let stack = view.stack(Ring::of(zone).unwrap());
            let known: Vec<_> = stack.candidates().chain(stack.discards()).collect();
            let tiles = match view.has_ability(player, Ability::DrawTwo) && stack.remaining() > 1 {
                true => Draw::two(one(rng, &known), one(rng, &known)),
                false => Draw::one(one(rng, &known)),
            };
            Action::ExploreNamed { player, zone, tiles }
        }
        Action::Place { player, tile, rotation, disc } if rng.chance(1, 3) => {
            let wormholes = view.tile_set().tile(tile).unwrap().wormholes().rotated(rotation);
            Action::PlaceAsLaid { player, tile, wormholes, disc }
        }
        action => action,
    }
}

fn same_kind(actions: &[Action], model: Action) -> Vec<Action> {
    let kind = std::mem::discriminant(&model);
    actions.iter().copied().filter(|action| std::mem::discriminant(action) == kind).collect()
}

/// A game after `tries` random actions.
pub(crate) fn midgame(seed: u64, tries: usize) -> Galaxy {
    let edition = Edition::ALL[seed as usize % 2];
    let mut galaxy = any_game(edition, 2 + seed as usize % 5, seed);
    let mut rng = Rng::new(seed);
    for _ in 0..tries {
        let _ = galaxy.apply(random_action(&galaxy, &mut rng));
    }
    galaxy
}

/// As [`random_action`], but also corrections, monoliths, jumps, draws of one tile at a time,
/// blueprints and scores.
pub(crate) fn table_action(view: &View, rng: &mut Rng) -> Action {
    let sector = one(rng, &view.sectors().rev().take(12).collect::<Vec<_>>());
    let (at, player) = (sector.cell(), one(rng, &view.player_ids().collect::<Vec<_>>()));
    let kind = view.tile_set().tile(sector.tile()).unwrap().kind();
    let alike: Vec<_> = view.tile_set().tiles().iter().filter(|t| t.kind() == kind).collect();
    let any_wormholes = DirectionSet::from_bits_truncate(rng.below(64) as u8);
    let orientation = match rng.below(3) {
        0 => Orientation::Wormholes(any_wormholes),
        _ => Orientation::Rotation(one(rng, &Rotation::ALL)),
    };
    let named = |zone, rng: &mut Rng| {
        let stack = view.stack(Ring::of(zone).unwrap());
        let known: Vec<_> = stack.candidates().chain(stack.discards()).collect();
        rng.choose(&known).copied().filter(|_| rng.chance(1, 2))
    };
    match (rng.below(19), random_action(view, rng)) {
        (16, _) => {
            let class = one(rng, CombatClass::ALL);
            let (hull, cannons) =
                (sometimes(rng, 9), sometimes(rng, 4).and_then(|it| Dice::new(&[it])));
            let refit = Refit { hull, cannons, ..Refit::default() };
            Action::Blueprint { player: Some(player).filter(|_| !class.is_neutral()), class, refit }
        }
        (17 | 18, _) => Action::Score { player, edit: random_sheet(rng) },
        (0, _) => Action::Turn { at, orientation },
        (1 | 2, _) => {
            let orientation = Some(orientation).filter(|_| rng.chance(2, 3));
            Action::Swap { at, tile: one(rng, &alike).id(), orientation }
        }
        (3, _) => Action::TakeBack { at, discard: rng.chance(1, 3) },
        (4, _) if rng.chance(1, 2) => Action::Add { at, piece: Piece::Monolith, count: 1 },
        (4, _) => {
            Action::Grant { player, ability: one(rng, &[Ability::JumpDrive, Ability::DrawTwo]) }
        }
        (..12, Action::Explore { player, zone } | Action::ExploreNamed { player, zone, .. }) => {
            Action::ExploreFirst { player, zone, tile: named(zone, rng) }
        }
        (_, Action::DrawSecond { player, .. }) => {
            Action::DrawSecond { player, tile: named(view.hand().unwrap().zone(), rng) }
        }
        (..8, Action::Place { player, tile, disc, .. }) => {
            Action::PlaceAsLaid { player, tile, wormholes: any_wormholes, disc }
        }
        (_, action) => action,
    }
}

/// Half of the time, a number up to `most`.
fn sometimes(rng: &mut Rng, most: u32) -> Option<u8> {
    rng.chance(1, 2).then(|| rng.below(most + 1) as u8)
}

fn random_sheet(rng: &mut Rng) -> SheetEdit {
    let values: Vec<u8> = (0..rng.below(5)).map(|_| 1 + rng.below(4) as u8).collect();
    SheetEdit {
        reputation: Reputation::new(&values).filter(|_| rng.chance(1, 2)),
        ambassadors: sometimes(rng, 4),
        discoveries: sometimes(rng, 6),
        technologies: sometimes(rng, 7).map(|first| [first, rng.below(8) as u8, 7 - first]),
        traitor: sometimes(rng, 1).map(|it| it == 1),
        other: sometimes(rng, 9).map(|it| i16::from(it) - 4),
    }
}

/// A game after `tries` of [`table_action`].
pub(crate) fn table_game(seed: u64, tries: usize) -> Galaxy {
    let (mut galaxy, mut rng) = (midgame(seed, 0), Rng::new(seed));
    for _ in 0..tries {
        let _ = galaxy.apply(table_action(&galaxy, &mut rng));
    }
    galaxy
}

/// The galaxy as its file gives it back, which must be whole and without a warning.
#[track_caller]
pub(crate) fn reloaded(galaxy: &Galaxy) -> Galaxy {
    let (loaded, warnings) = Galaxy::from_json_with_warnings(galaxy.to_json()).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_eq!(&loaded, galaxy);
    loaded
}

/// Applies an action, after showing that a saved game undoes it exactly.
#[track_caller]
pub(crate) fn undoably(galaxy: &mut Galaxy, action: Action) -> Outcome {
    let before = galaxy.clone();
    let outcome = galaxy.apply(action).unwrap();
    let mut loaded = reloaded(galaxy);
    assert_eq!((loaded.undo(), loaded), (Some(action), before));
    outcome
}

/// A proptest configuration that runs the same cases every time.
pub(crate) fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
