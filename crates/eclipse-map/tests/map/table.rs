//! Following a game on a real table.

use eclipse_map::*;

use crate::scene::*;

const OUTER: Hex = at(3, 0);

fn name(tiles: &[u16]) -> Action {
    let tiles = match *tiles {
        [first, second] => Draw::two(tile(first), tile(second)),
        _ => Draw::one(tile(tiles[0])),
    };
    Action::ExploreNamed { player: P1, zone: OUTER, tiles }
}

#[test]
fn any_unseen_tile_can_be_named_and_the_stack_keeps_its_size() {
    let start = duel("planta");
    let mut boxed = 0;
    for id in start.stack(Ring::Outer).candidates() {
        boxed += usize::from(start.location(id) == Some(Location::Box));
        let mut galaxy = start.clone();
        galaxy.apply(name(&[id.number()])).unwrap();
        assert_eq!(galaxy.hand().unwrap().tiles(), [id]);
        assert_eq!(galaxy.stack_order(Ring::Outer).len(), 4);
        assert_eq!(galaxy.validate(), []);
        let mut loaded = Galaxy::from_json(galaxy.to_json()).unwrap();
        loaded.undo();
        assert_eq!(loaded, start);
    }
    assert_eq!(boxed, 15);
}

#[test]
fn impossible_draws_are_refused() {
    let mut galaxy = lay(stacked(duel("planta"), Ring::Outer, &[304, 310]), &[(313, 2, 1, 2)]);
    burn(&mut galaxy, OUTER);
    let mut reasons = [&[304][..], &[313], &[101], &[999], &[305, 306]]
        .map(|n| refusal(&galaxy, name(n)))
        .to_vec();
    burn(&mut galaxy, OUTER);
    reasons.push(refusal(&galaxy, name(&[305])));
    assert_eq!(galaxy.check(name(&[304])), Ok(()));
    reasons.push(refusal(&Galaxy::new(&Setup::new(2), 1).unwrap(), name(&[381])));
    reasons.push(refusal(&duel("draco"), name(&[305])));
    reasons.push(refusal(&duel("draco"), name(&[305, 305])));
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn a_draw_across_a_reshuffle_may_be_named_in_either_order() {
    let mut galaxy = stacked(duel("draco"), Ring::Outer, &[304, 310, 313]);
    burn(&mut galaxy, OUTER);
    assert!(refusal(&galaxy, name(&[304, 310])).contains("has not run out"));
    assert!(refusal(&galaxy, name(&[317, 318])).contains("reshuffled discards"));
    for named in [[310, 317], [317, 310]] {
        let mut galaxy = galaxy.clone();
        galaxy.apply(name(&named)).unwrap();
        assert_eq!(galaxy.hand().unwrap().tiles(), [tile(317), tile(310)]);
        assert_eq!(galaxy.stack_order(Ring::Outer), [tile(304)]);
    }
}

#[test]
fn a_tile_can_be_placed_by_its_wormholes_as_they_lie() {
    let mut galaxy = duel("planta");
    galaxy.apply(name(&[306])).unwrap();
    let laid = |list: &[usize]| Action::PlaceAsLaid {
        player: P1,
        tile: tile(306),
        wormholes: edges(list),
        disc: true,
    };
    assert_eq!(
        refusal(&galaxy, laid(&[0, 3])),
        "no rotation of tile 306 has wormholes on edges [0, 3]: unturned, it has them on [3, 5]"
    );
    assert!(refusal(&galaxy, laid(&[0, 2])).contains("connects to no sector"));
    galaxy.apply(laid(&[1, 3])).unwrap();
    assert_eq!(galaxy.sector(OUTER).unwrap().rotation(), turn(4));
}
