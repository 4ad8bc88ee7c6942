//! `eclipse_layout`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use hexgeo::Hex;
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{COORDINATE, Format};
use hexgeo_files::{Code, checked, draft, file_type};

use super::values::{NAME, each};
use crate::{Defect, ZoneId, ZoneLayout};

pub(super) const LAYOUT: Format = Format::typed("eclipse_layout");

const NUMBERS: RangeInclusive<u16> = 100..=9999;

draft! {
    /// A table of zone ids.
    struct LayoutDraft => [format = LAYOUT] {
        /// The name that messages call it by.
        name: String = "custom".to_owned() => [chars = NAME],
        /// Each id, with its cell.
        zones: Vec<Field<ZoneDraft>> => [most = NUMBERS.len() + 1],
        /// Exactly the defects that the table has; otherwise the file does not load.
        known_defects: Field<Option<DefectsDraft>>,
    }
}

draft! {
    struct ZoneDraft {
        /// "GC", or a number from 100 to 9999.
        id: ZoneId => [range = NUMBERS, by_check],
        /// The axial column; the centre is at 0.
        q: Field<i32> => [range = COORDINATE],
        /// The axial row; the centre is at 0.
        r: Field<i32> => [range = COORDINATE],
    }
}

draft! {
    #[derive(Default)]
    struct DefectsDraft {
        /// Cells with more than one id.
        shared_cells: Field<Vec<Hex>> => [optional],
        /// Ids whose cell is not in the ring of their hundreds.
        wrong_ring: Field<Vec<ZoneId>> => [optional],
        /// Cells within the numbered rings that have no id.
        unnamed_cells: Field<Vec<Hex>> => [optional],
    }
}

fn check(draft: LayoutDraft, at: &At<'_>) -> Option<ZoneLayout> {
    let mut ids = BTreeSet::new();
    let zones = each(draft.zones, |index, ZoneDraft { id, q, r }| {
        let at = || at.key("zones").index(index).key("id");
        if matches!(id, ZoneId::Number(number) if !NUMBERS.contains(&number)) {
            let message = format!("expected \"GC\" or a number from 100 to 9999, found {id}");
            return at().fail(Code::OutOfRange, message);
        } else if !ids.insert(id) {
            return at().fail(Code::Repeated, format_args!("zone {id} is listed twice"));
        }
        Some((id, Hex::new(q.0?, r.0?)))
    });
    let layout = ZoneLayout::new(draft.name, zones?.into_iter().collect());

    let (at, known) = (at.key("known_defects"), draft.known_defects.0?.unwrap_or_default());
    let lists: [(_, Vec<_>); 3] = [
        ("shared_cells", known.shared_cells.0?.into_iter().map(Defect::SharedCell).collect()),
        ("wrong_ring", known.wrong_ring.0?.into_iter().map(Defect::WrongRing).collect()),
        ("unnamed_cells", known.unnamed_cells.0?.into_iter().map(Defect::UnnamedCell).collect()),
    ];
    let found = BTreeSet::from_iter(layout.defects());
    for (key, list) in &lists {
        for (index, defect) in list.iter().enumerate().filter(|(_, it)| !found.contains(it)) {
            let message = format_args!("this known defect is not in the table: {defect}");
            at.key(*key).index(index).error(Code::Conflict, message);
        }
    }
    for defect in found.difference(&lists.into_iter().flat_map(|(_, list)| list).collect()) {
        at.error(Code::Conflict, format_args!("{defect}, which \"known_defects\" does not list"));
    }
    Some(layout)
}

checked!(ZoneLayout as LayoutDraft, check, |layout| {
    let mut known = DefectsDraft::default();
    for defect in layout.defects() {
        match defect {
            Defect::SharedCell(cell) => known.shared_cells.0.get_or_insert_default().push(cell),
            Defect::WrongRing(id) => known.wrong_ring.0.get_or_insert_default().push(id),
            Defect::UnnamedCell(cell) => known.unnamed_cells.0.get_or_insert_default().push(cell),
        }
    }
    let zone = |(id, Hex { q, r })| ZoneDraft { id, q: q.into(), r: r.into() }.into();
    let (name, zones) = (layout.name().to_owned(), layout.zones().map(zone).collect());
    LayoutDraft { name, zones, known_defects: Some(known).into() }
});
file_type!(ZoneLayout, LAYOUT);
