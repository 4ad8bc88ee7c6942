use eclipse_map::*;

use crate::scene::*;

#[test]
fn every_piece_can_be_added_and_removed() {
    let mut start = duel("planta");
    let at = Hex::ORIGIN;
    for piece in [Piece::Defender, Piece::Discovery] {
        start.apply(Action::Remove { at, piece, count: 1 }).unwrap();
    }
    let mut galaxy = start.clone();
    let printed = [Square::AdvancedMoney, Square::Wild, Square::AdvancedWild].map(Piece::Cube);
    let all: Vec<_> = pieces(P2).into_iter().filter(|piece| !printed.contains(piece)).collect();
    for &piece in &all {
        add(&mut galaxy, at, piece, 1);
        assert_eq!(galaxy.sector(at).unwrap().count(piece), 1, "{piece}");
    }
    assert_eq!(Galaxy::from_json(galaxy.to_json()).unwrap(), galaxy);
    for &piece in all.iter().rev() {
        galaxy.apply(Action::Remove { at, piece, count: 1 }).unwrap();
    }
    assert_eq!(galaxy.view(), start.view());
}

#[test]
fn an_orbital_takes_only_its_own_cube_with_it() {
    let mut galaxy = duel("planta");
    add(&mut galaxy, HOME, Piece::Orbital, 1);
    add(&mut galaxy, HOME, Piece::Cube(Square::Orbital), 1);
    let before = galaxy.clone();
    let outcome =
        galaxy.apply(Action::Remove { at: HOME, piece: Piece::Orbital, count: 1 }).unwrap();
    assert_eq!(outcome.returned_cubes.iter().collect::<Vec<_>>(), [(Square::Orbital, 1)]);
    assert_eq!(galaxy.sector(HOME).unwrap().cubes().total(), 2);
    galaxy.undo();
    assert_eq!(galaxy, before);
}

#[test]
fn impossible_edits_are_refused() {
    let put = |at, piece, count| Action::Add { at, piece, count };
    let take = |at, piece, count| Action::Remove { at, piece, count };
    let actions = [
        put(at(1, 0), Piece::Ancient, 1),
        put(HOME, Piece::Ancient, 0),
        put(HOME, interceptor(PlayerId::new(5)), 1),
        put(HOME, interceptor(P1), 255),
        put(HOME, Piece::Disc(P2), 1),
        put(HOME, Piece::Defender, 1),
        put(HOME, Piece::Orbital, 2),
        put(HOME, Piece::Cube(Square::Money), 1),
        put(Hex::ORIGIN, Piece::Cube(Square::Money), 1),
        put(Hex::ORIGIN, Piece::Discovery, 1),
        take(HOME, interceptor(P1), 2),
        take(HOME, Piece::Disc(P2), 1),
        Action::Grant { player: P1, ability: Ability::DrawTwo },
        Action::Revoke { player: P2, ability: Ability::CloakingDevice },
    ];
    insta::assert_snapshot!(actions.map(|action| refusal(&duel("draco"), action)).join("\n"));
}
