//! eclipse-map: legal rotations beside a plain twin, the costs that a search pays, and battle odds.
//!
//! That legal rotations allocate nothing is a test of the crate. A counting allocator here would
//! slow the twin down and flatter the ratio.

use std::collections::HashMap;
use std::hint::black_box;

use eclipse_map::{
    Ability, Action, Battle, CombatClass, Dice, Force, Galaxy, Hex, Piece, PlayerId, Refit, Ring,
    Rotation, Setup, ShipClass, Squadron, TileId, TileSet,
};
use hexgeo::Rng;
use workspace_benches::{Suite, Target, Time};

const OFFSETS: [(i32, i32); 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];

struct PlainSector {
    wormholes: Vec<usize>,
    owner: Option<PlayerId>,
    /// The owner of each ship; `None` for an ancient or a guardian.
    ships: Vec<Option<PlayerId>>,
    defender: bool,
}

/// The rule as one would first write it, on hash maps and lists.
struct Plain {
    tiles: HashMap<TileId, Vec<usize>>,
    sectors: HashMap<(i32, i32), PlainSector>,
    generators: Vec<PlayerId>,
}

impl Plain {
    fn of(galaxy: &Galaxy) -> Self {
        let edges = |set: hexgeo::DirectionSet| set.iter().map(|edge| edge.index()).collect();
        let sectors = galaxy.sectors().map(|sector| {
            let mut ships = vec![None; usize::from(sector.ancients() + sector.guardians())];
            for (player, fleet) in sector.fleets() {
                ships.extend((0..fleet.total()).map(|_| Some(player)));
            }
            let (owner, defender) = (sector.owner(), sector.has_defender());
            let plain =
                PlainSector { wormholes: edges(sector.wormholes()), owner, ships, defender };
            ((sector.cell().q, sector.cell().r), plain)
        });
        let has_generator = |&id: &PlayerId| galaxy.has_ability(id, Ability::WormholeGenerator);
        Self {
            tiles: galaxy
                .tile_set()
                .tiles()
                .iter()
                .map(|t| (t.id(), edges(t.wormholes())))
                .collect(),
            sectors: sectors.collect(),
            generators: galaxy.player_ids().filter(has_generator).collect(),
        }
    }

    fn can_place(&self, player: PlayerId, zone: Hex, wormholes: &[usize]) -> bool {
        OFFSETS.iter().enumerate().any(|(edge, (q, r))| {
            let Some(sector) = self.sectors.get(&(zone.q + q, zone.r + r)) else { return false };
            let own = sector.ships.iter().filter(|&&ship| ship == Some(player)).count();
            let unpinned = !sector.defender && own > sector.ships.len() - own;
            let (near, far) =
                (wormholes.contains(&edge), sector.wormholes.contains(&((edge + 3) % 6)));
            let connects =
                if self.generators.contains(&player) { near || far } else { near && far };
            (sector.owner == Some(player) || unpinned) && connects
        })
    }

    fn legal_rotations(&self, player: PlayerId, zone: Hex, tile: TileId) -> Vec<u8> {
        if self.sectors.contains_key(&(zone.q, zone.r)) {
            return Vec::new();
        }
        let printed = &self.tiles[&tile];
        let fits = |&steps: &u8| {
            let turned: Vec<usize> =
                printed.iter().map(|edge| (edge + usize::from(steps)) % 6).collect();
            self.can_place(player, zone, &turned)
        };
        (0..6).filter(fits).collect()
    }
}

fn explored(seed: u64) -> Galaxy {
    let setup = Setup::new(6).with_species(["terran"; 6]);
    let mut galaxy = Galaxy::new(&setup, seed).expect("six Terrans have a home each");
    galaxy.simulate(seed);
    galaxy
}

/// Six players half way through exploring, with ships about and two Wormhole Generators.
fn midgame() -> Galaxy {
    let mut galaxy = explored(1);
    while galaxy.sectors().len() > 26 || galaxy.hand().is_some() {
        galaxy.undo();
    }
    let cells: Vec<Hex> = galaxy.sectors().map(|sector| sector.cell()).collect();
    let mut rng = Rng::new(1);
    for player in galaxy.player_ids() {
        for _ in 0..3 {
            let (at, piece) =
                (cells[rng.index(cells.len())], Piece::Ship(player, ShipClass::Cruiser));
            galaxy.apply(Action::Add { at, piece, count: 1 }).expect("there is room");
        }
        if player.number() <= 2 {
            let ability = Ability::WormholeGenerator;
            galaxy.apply(Action::Grant { player, ability }).expect("nobody has it yet");
        }
    }
    galaxy
}

/// Every player's every zone, with every tile that could be drawn for it, in random order.
fn questions(galaxy: &Galaxy) -> Vec<(PlayerId, Hex, TileId)> {
    let mut questions = Vec::new();
    for player in galaxy.player_ids() {
        for zone in galaxy.explorable_zones(player) {
            questions
                .extend(galaxy.stack(zone.ring).candidates().map(|tile| (player, zone.cell, tile)));
        }
    }
    Rng::new(2).shuffle(&mut questions);
    questions
}

fn rotations(suite: &mut Suite, galaxy: &Galaxy) {
    let (plain, questions) = (Plain::of(galaxy), questions(galaxy));
    for &(player, zone, tile) in &questions {
        let ours: Vec<u8> =
            galaxy.legal_rotations(player, zone, tile).iter().map(Rotation::steps).collect();
        assert_eq!(ours, plain.legal_rotations(player, zone, tile));
    }
    let ask_all = || {
        for &(player, zone, tile) in &questions {
            black_box(black_box(galaxy).legal_rotations(player, zone, tile));
        }
    };
    let ours = suite.time("rotations", |b| b.iter(ask_all)).per(questions.len());
    let theirs = suite.time("rotations-plain", |b| {
        b.iter(|| {
            for &(player, zone, tile) in &questions {
                black_box(black_box(&plain).legal_rotations(player, zone, tile));
            }
        });
    });
    let (work, beside) = ("legal rotations", "a twin on hash maps and lists");
    suite.compare(work, ours, beside, theirs.per(questions.len()), Target::Faster(20.0));
}

fn search(suite: &mut Suite, galaxy: &Galaxy) {
    const PLAYS: usize = 200;
    let full = explored(1);
    let clone = suite.time("clone", |b| b.iter(|| black_box(&full).clone()));
    suite.rate(&format!("clone a galaxy of {} sectors", full.sectors().len()), clone);

    let mut seeds = 0..;
    let deal = suite.time("deal", |b| b.iter(|| galaxy.view().deal(seeds.next().unwrap_or(0))));
    suite.rate("deal a galaxy from a view", deal);

    let player = PlayerId::new(1);
    let zone = galaxy.explorable_zones(player).into_iter().find(|zone| zone.ring == Ring::Outer);
    let zone = zone.expect("outer tiles remain").cell;
    let mut scratch = galaxy.clone();
    let step = suite.time("apply-undo", |b| {
        b.iter(|| (scratch.apply(Action::Explore { player, zone }).is_ok(), scratch.undo()));
    });
    suite.rate("explore, then undo", step);

    let (mut rng, mut actions) = (Rng::new(3), Vec::new());
    let play = suite.time("random-play", |b| {
        b.iter(|| {
            let (mut game, mut plays) = (galaxy.clone(), 0);
            for player in galaxy.player_ids().cycle().take(100 * PLAYS) {
                game.legal_actions_into(
                    game.hand().map_or(player, |hand| hand.player()),
                    &mut actions,
                );
                plays += rng
                    .choose(&actions)
                    .map_or(0, |&action| usize::from(game.apply(action).is_ok()));
                if plays == PLAYS {
                    break;
                }
            }
            assert_eq!(plays, PLAYS);
        });
    });
    suite.rate("list the legal actions and apply one", play.per(PLAYS));
}

/// A force with so many ships of so many classes, each with up to five upgrades; or `None` if the
/// game has too few pieces for it.
fn random_force(rng: &mut Rng, ships: u32, kinds: usize, defends: bool) -> Option<Force> {
    use CombatClass::{Cruiser, Dreadnought, Interceptor, Starbase};
    let mut classes = vec![(Interceptor, 8), (Cruiser, 4), (Dreadnought, 2)];
    classes.extend(defends.then_some((Starbase, 4)));
    rng.shuffle(&mut classes);
    let mut counts = vec![1; kinds];
    for _ in kinds as u32..ships {
        counts[rng.index(kinds)] += 1;
    }
    let squadrons = classes.into_iter().zip(counts).map(|((class, pieces), count)| {
        let mut it = TileSet::default().blueprint(class);
        let (mut cannons, mut missiles): (Vec<u8>, Vec<u8>) = (it.cannons.iter().collect(), vec![]);
        for _ in 0..rng.below(if class == Interceptor { 3 } else { 6 }) {
            match rng.below(9) {
                0 | 1 => it.hull += 2,
                2 => it.computer += 1 + rng.below(2) as u8,
                3 => it.shield += 1 + rng.below(2) as u8,
                4 => it.initiative += 1,
                5 => cannons.push(1 + rng.below(2) as u8),
                6 | 7 => cannons[0] = *rng.choose(&[2, 2, 4])?,
                _ => missiles.extend([2, 2]),
            }
        }
        let (cannons, missiles) = (Dice::new(&cannons), Dice::new(&missiles));
        let blueprint = it.with(Refit { cannons, missiles, ..Refit::default() });
        (count <= pieces).then(|| Squadron::new(class, count, blueprint))
    });
    let mut force = Force::new(squadrons.collect::<Option<Vec<_>>>()?);
    force.antimatter_splitter = rng.chance(1, 8);
    Some(force)
}

/// Twenty battles between two players, whose sides differ by at most three ships.
fn random_battles(ships: [i32; 2], kinds: [i32; 2]) -> impl Iterator<Item = Battle> {
    let mut rng = Rng::new(4);
    let attempts = std::iter::repeat_with(move || {
        let ships = rng.between(ships[0], ships[1]);
        let attackers = (ships / 2 + rng.between(-1, 1)).clamp(1, ships - 1);
        let [attacker, defender] =
            [(attackers, false), (ships - attackers, true)].map(|(ships, defends)| {
                let kinds = rng.between(kinds[0], kinds[1]).min(ships);
                random_force(&mut rng, ships as u32, kinds as usize, defends)
            });
        Battle::new(attacker?, defender?).ok()
    });
    attempts.flatten().take(20)
}

/// The battles in order of the time that each takes, from the best of three runs.
fn by_cost(battles: impl Iterator<Item = Battle>) -> Vec<Battle> {
    let mut battles: Vec<Battle> = battles.collect();
    battles.sort_by_cached_key(|battle| {
        let run = |_| {
            let start = std::time::Instant::now();
            assert!(battle.odds().exact, "{}", battle.to_json());
            start.elapsed()
        };
        (0..3).map(run).min()
    });
    battles
}

fn battles(suite: &mut Suite, whole: Time) {
    let (large, small) = (random_battles([10, 15], [2, 3]), random_battles([2, 6], [1, 3]));
    let (large, small) = (by_cost(large), by_cost(small));
    let beside = "setting up and exploring a galaxy";
    for (id, work, battle, most) in [
        (
            "battle-large",
            "exact odds, the median of 20 battles of 10 to 15 ships",
            &large[10],
            5000.0,
        ),
        (
            "battle-small",
            "exact odds, the slowest of 20 battles of up to 6 ships",
            &small[19],
            30.0,
        ),
    ] {
        let ours = suite.time(id, |b| b.iter(|| black_box(battle).odds()));
        suite.compare(work, ours, beside, whole, Target::AtMost(most));
    }
}

fn main() {
    let (mut suite, galaxy) = (Suite::new("eclipse"), midgame());
    rotations(&mut suite, &galaxy);
    search(&mut suite, &galaxy);
    let mut seeds = 0..;
    let whole = suite.time("simulate", |b| b.iter(|| explored(seeds.next().unwrap_or(0))));
    suite.rate("set up and explore a whole galaxy, six players", whole);
    battles(&mut suite, whole);
    suite.finish();
}
