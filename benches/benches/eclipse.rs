//! eclipse-map: legal rotations beside a plain twin, and the costs that a search pays.
//!
//! That legal rotations allocate nothing is a test of the crate. A counting allocator here would
//! slow the twin down and flatter the ratio.

use std::collections::HashMap;
use std::hint::black_box;

use eclipse_map::{
    Ability, Action, Galaxy, Hex, Piece, PlayerId, Ring, Rotation, Setup, ShipClass, TileId,
};
use hexgeo::Rng;
use workspace_benches::{Suite, Target};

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

    let whole = suite.time("simulate", |b| b.iter(|| explored(seeds.next().unwrap_or(0))));
    suite.rate("set up and explore a whole galaxy, six players", whole);
}

fn main() {
    let (mut suite, galaxy) = (Suite::new("eclipse"), midgame());
    rotations(&mut suite, &galaxy);
    search(&mut suite, &galaxy);
    suite.finish();
}
