//! What actions are numbered from: a view, or a state for its player to move.

use knights_tactics::{BoardSize, CastleId, Command, Player, Pos, State, Unit, UnitId, View};

/// A state answers as its mover's view would, since only legal commands are asked about.
pub(super) trait Position {
    fn size(&self) -> BoardSize;
    /// Whose actions they are.
    fn player(&self) -> Player;
    /// That player's units, in the order of their slots.
    fn army(&self) -> impl Iterator<Item = UnitId>;
    fn unit_pos(&self, unit: UnitId) -> Option<Pos>;
    fn castle_pos(&self, castle: CastleId) -> Option<Pos>;
    /// The legal commands of one unit, or all of them.
    fn commands(&self, unit: Option<UnitId>) -> Vec<Command>;
    fn can_end_turn(&self) -> bool;
}

/// The methods that both types spell alike.
macro_rules! shared {
    () => {
        fn size(&self) -> BoardSize {
            self.board_size()
        }

        fn unit_pos(&self, unit: UnitId) -> Option<Pos> {
            self.unit(unit).map(Unit::pos)
        }

        fn castle_pos(&self, castle: CastleId) -> Option<Pos> {
            self.castles().find(|it| it.id() == castle).map(|it| it.pos())
        }

        fn commands(&self, unit: Option<UnitId>) -> Vec<Command> {
            unit.map_or_else(|| self.legal_commands(), |unit| self.legal_commands_for(unit))
        }

        fn can_end_turn(&self) -> bool {
            self.check(Command::EndTurn).is_ok()
        }
    };
}

impl Position for View {
    shared!();

    fn player(&self) -> Player {
        self.viewpoint().player().unwrap_or(self.current_player())
    }

    fn army(&self) -> impl Iterator<Item = UnitId> {
        self.known_army()
    }
}

impl Position for State {
    shared!();

    fn player(&self) -> Player {
        self.current_player()
    }

    fn army(&self) -> impl Iterator<Item = UnitId> {
        self.known_army(self.current_player())
    }
}
