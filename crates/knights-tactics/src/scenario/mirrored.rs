//! Seeded battlefields that are fair to both sides.

use hexgeo::{Direction, Hex, Rng};
use thiserror::Error;

use super::{Deployment, Scenario, ScenarioBuilder};
use crate::{BoardSize, Class, Player, Pos, Rules, Terrain};

/// Patches of terrain: how often each is chosen, its heart, and what grows around that.
const PATCHES: [(u32, Terrain, Terrain); 9] = [
    (5, Terrain::Forest, Terrain::LightForest),
    (3, Terrain::DenseForest, Terrain::Forest),
    (4, Terrain::Hills, Terrain::Hills),
    (2, Terrain::HighHills, Terrain::Hills),
    (1, Terrain::Mountains, Terrain::Hills),
    (2, Terrain::Swamp, Terrain::Marsh),
    (2, Terrain::DeepWater, Terrain::Water),
    (1, Terrain::Desert, Terrain::Desert),
    (1, Terrain::Mountains, Terrain::Snow),
];

/// Why a [`Battlefield`] cannot be laid out as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum BattlefieldError {
    /// The board is too small, or has an odd height, which turning would not map onto itself.
    #[error("a mirrored board must be at least 10×4 and of even height, which {size} is not")]
    #[non_exhaustive]
    Size {
        /// The size asked for.
        size: BoardSize,
    },
    /// The army is empty, or does not fit its end of the board.
    #[error("an army on this board has 1 to {most} units, not {units}")]
    #[non_exhaustive]
    Army {
        /// The units asked for.
        units: usize,
        /// The most that fit.
        most: usize,
    },
}

/// Makes scenarios from seeds. Each is the same when turned 180°, and a road joins its two camps,
/// so the armies can always reach each other.
#[derive(Clone, Debug)]
pub struct Battlefield {
    size: BoardSize,
    army: Vec<Class>,
    castles: bool,
    rules: Rules,
}

impl Default for Battlefield {
    fn default() -> Self {
        Self::new()
    }
}

impl Battlefield {
    /// The army that each side has by default, from the front rank back.
    pub const ARMY: [Class; 8] = [
        Class::Warrior,
        Class::Warrior,
        Class::Warrior,
        Class::Cavalry,
        Class::Cavalry,
        Class::Archer,
        Class::Archer,
        Class::Mage,
    ];

    /// 16×12, each side with a castle, three warriors, two cavalry, two archers and a mage.
    pub fn new() -> Self {
        Self {
            size: BoardSize::default(),
            army: Self::ARMY.into(),
            castles: true,
            rules: Rules::standard(),
        }
    }

    /// Changes the board, and the army that each side gets, which is listed from the front rank back.
    ///
    /// # Errors
    ///
    /// If the board cannot be mirrored, or the army does not fit its end of it.
    pub fn with_layout(self, size: BoardSize, army: &[Class]) -> Result<Self, BattlefieldError> {
        if size.width() < 10 || size.height() < 4 || size.height() % 2 == 1 {
            return Err(BattlefieldError::Size { size });
        }
        let most = (size.width() as usize / 2 - 3) * size.height() as usize;
        let (units, most) = (army.len(), most.min(Scenario::MAX_UNITS / 2));
        if !(1..=most).contains(&units) {
            return Err(BattlefieldError::Army { units, most });
        }
        Ok(Self { size, army: army.into(), ..self })
    }

    /// Gives each side a castle, or none.
    #[must_use]
    pub fn with_castles(self, castles: bool) -> Self {
        Self { castles, ..self }
    }

    /// Plays the scenarios under other rules.
    #[must_use]
    pub fn with_rules(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// The scenario of this seed.
    pub fn generate(&self, seed: u64) -> Scenario {
        let builder = Scenario::builder(self.size)
            .with_rules(&self.rules)
            .with_name(format!("Mirrored battlefield {seed}"));
        let mut field = Field { builder, size: self.size, rng: Rng::new(seed) };
        let (width, height) = (self.size.width() as i32, self.size.height() as i32);
        // Each rank takes half a column's height, if there is room.
        let ranks =
            (2 * self.army.len()).div_ceil(height as usize).clamp(1, width as usize / 2 - 3);
        // On 16×12, the nearer start favours the first player in striking first, about as much as the
        // further one favours the second, whose reach the first walks into.
        let lead = field.rng.between(0, 1).min(width / 2 - 2 - ranks as i32);
        let camp = 2 + ranks as i32 + lead;

        for _ in 0..self.size.area().div_ceil(28) {
            field.grow_patch();
        }
        if field.rng.chance(1, 3) {
            field.run_river();
        }
        for pos in self.size.positions().filter(|pos| pos.x < camp) {
            if (1..4).contains(&pos.x) || !field.terrain(pos).is_passable() {
                field.paint(pos, Terrain::Plains);
            }
        }
        let castle = Pos::new(1, field.rng.between(height / 4, height - 1 - height / 4));
        let middle = Pos::new((width - 1) / 2, height / 2 - 1);
        field.lay_road(Pos::new(2, castle.y), middle);
        field.lay_road(middle, self.size.mirror(middle));

        if self.castles {
            field.builder.contents.castles =
                vec![(castle, Player::One), (self.size.mirror(castle), Player::Two)];
        }
        field.muster(&self.army, ranks, camp - 1);
        field.builder.unchecked()
    }
}

struct Field {
    builder: ScenarioBuilder,
    size: BoardSize,
    rng: Rng,
}

impl Field {
    fn terrain(&self, pos: Pos) -> Terrain {
        Terrain::ALL[usize::from(self.builder.contents.terrain[self.size.index(pos)].0)]
    }

    /// Sets a hex and its mirror image.
    fn paint(&mut self, pos: Pos, terrain: Terrain) {
        if self.size.contains(pos) {
            for pos in [pos, self.size.mirror(pos)] {
                self.builder.contents.terrain[self.size.index(pos)] = terrain.into();
            }
        }
    }

    fn grow_patch(&mut self) {
        let (_, heart, fringe) = PATCHES[self.rng.weighted(&PATCHES.map(|p| p.0)).unwrap_or(0)];
        let x = self.rng.between(3, self.size.width() as i32 / 2);
        let centre = Pos::new(x, self.rng.between(0, self.size.height() as i32 - 1));
        let mut hexes = vec![centre];
        for _ in 0..self.rng.between(2, 5) {
            let from = hexes[self.rng.index(hexes.len())];
            hexes.push(from.neighbour(Direction::ALL[self.rng.index(6)]));
        }
        hexes.into_iter().for_each(|pos| self.paint(pos, fringe));
        self.paint(centre, heart);
    }

    /// A river from the centre to both edges, with a bridge on each arm.
    fn run_river(&mut self) {
        let (centre, half) = ((self.size.width() as i32 - 1) / 2, self.size.height() as i32 / 2);
        let bridge = self.rng.between(0, half / 2);
        let mut pos = Pos::new(centre, half - 1);
        while pos.y >= 0 {
            self.paint(pos, if pos.y == bridge { Terrain::Bridge } else { Terrain::Water });
            let eastward = pos.x < centre || (pos.x == centre && self.rng.chance(1, 2));
            pos = pos.neighbour(if eastward { Direction::NorthEast } else { Direction::NorthWest });
        }
    }

    fn lay_road(&mut self, from: Pos, to: Pos) {
        for pos in Hex::from(from).line_to(to.into()).map(Pos::from) {
            let wet =
                matches!(self.terrain(pos), Terrain::Water | Terrain::DeepWater | Terrain::Bridge);
            self.paint(pos, if wet { Terrain::Bridge } else { Terrain::Road });
        }
    }

    /// Draws up both armies, each rank centred and in a random order.
    fn muster(&mut self, army: &[Class], ranks: usize, front: i32) {
        let mut places = Vec::new();
        for (rank, classes) in army.chunks(army.len().div_ceil(ranks)).enumerate() {
            let top = (self.size.height() as i32 - classes.len() as i32) / 2;
            let mut rows: Vec<i32> = (top..).take(classes.len()).collect();
            self.rng.shuffle(&mut rows);
            places.extend(rows.into_iter().map(|y| Pos::new(front - rank as i32, y)));
        }
        for (player, side) in [(Player::One, "West"), (Player::Two, "East")] {
            let mut counts = [0; Class::COUNT];
            for (&class, &pos) in army.iter().zip(&places) {
                counts[class as usize] += 1;
                let name = format!("{side} {class} {}", counts[class as usize]);
                let pos = if player == Player::One { pos } else { self.size.mirror(pos) };
                self.builder.contents.units.push(Deployment::new(name, class, player, pos));
            }
        }
    }
}
