//! The kinds of ground.

use hexgeo_files::words;

words! {
    /// What a hex is made of. Its figures are in [`Rules::terrain`](crate::Rules::terrain).
    #[non_exhaustive]
    pub enum Terrain {
        /// Open ground.
        Plains = "plains" | "grassland",
        /// Half the cost of plains.
        Road = "road",
        /// A way over water.
        Bridge = "bridge",
        /// Thin woods that do not block sight.
        LightForest = "light_forest",
        /// Woods.
        Forest = "forest",
        /// Thick woods.
        DenseForest = "dense_forest",
        /// High ground.
        Hills = "hills",
        /// The highest ground that a unit can stand on.
        HighHills = "high_hills",
        /// Deep bog.
        Swamp = "swamp",
        /// Shallow bog.
        Marsh = "marsh",
        /// Sand.
        Desert = "desert",
        /// Snow.
        Snow = "snow",
        /// Impassable.
        Mountains = "mountains",
        /// Impassable.
        Water = "water",
        /// Impassable.
        DeepWater = "deep_water",
    }
}

impl Terrain {
    /// Whether the standard classes can stand on it. A type of the rules' own may
    /// [enter](crate::UnitType::can_enter) others.
    pub const fn is_passable(self) -> bool {
        !matches!(self, Self::Mountains | Self::Water | Self::DeepWater)
    }

    /// Its letter in a scenario's terrain rows.
    pub const fn letter(self) -> char {
        match self {
            Self::Plains => '.',
            Self::Road => 'r',
            Self::Bridge => 'b',
            Self::LightForest => 'l',
            Self::Forest => 'f',
            Self::DenseForest => 'F',
            Self::Hills => 'h',
            Self::HighHills => 'H',
            Self::Swamp => 's',
            Self::Marsh => 'm',
            Self::Desert => 'd',
            Self::Snow => 'n',
            Self::Mountains => 'M',
            Self::Water => 'w',
            Self::DeepWater => 'W',
        }
    }

    /// The terrain that has this [`letter`](Self::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|t| t.letter() == letter)
    }
}
