//! Zone ids, and actions that may use them.

use eclipse_map::{Action, ZoneId, ZoneLayout};
use hexgeo::Hex;
use hexgeo_files::{Code, Report};

use crate::argument::Lent;
use crate::file::File;
use crate::{Answer, Entry, FileType, Refusal, Type};

const ZONE_ID: Type = Type::Alias("ZoneId", &Type::Id);

files! {
    Action => FileType::message("Action"),
    ZoneLayout => FileType {
        class: Some("ZoneLayout"),
        shipped: &["regular", "legacy"],
        ..FileType::of("LayoutFile")
    },
}
arguments!(ZoneId => ZONE_ID);
results!(ZoneId => ZONE_ID);

impl File<'_, Action> {
    /// The action, whose zone ids are those of `layout`, or else the regular ones.
    pub(super) fn located(&self, layout: Option<Lent<'_, ZoneLayout>>) -> Answer<Action> {
        let layout = layout.as_deref().cloned().unwrap_or_else(ZoneLayout::regular);
        let listed =
            self.load(|json| Ok((Action::list_from_json_in(json, &layout)?, Report::new())))?;
        match listed[..] {
            [action] => Ok(action),
            _ => Err(Refusal::of_argument("action", Code::WrongType, "expected one action")),
        }
    }
}

class! {
    /// The ids that people give to zones, such as 102.
    pub(super) LAYOUT: ZoneLayout as "ZoneLayout" = [CALLS] {
        same_as_its_file!();
    }
}

const CALLS: &[Entry] = calls! { ZoneLayout, |layout, call|
    /// Takes a shipped layout's name or an `eclipse_layout` file.
    Constructor new(source: File<'_, ZoneLayout> = "regular") -> ZoneLayout {
        let read = || source.load(ZoneLayout::from_json_with_warnings);
        source.ready(ZoneLayout::shipped)?.map_or_else(read, Ok)?
    }

    /// The cell that an id names.
    Method cell(id: ZoneId) -> Hex {
        layout.cell(id).map_err(|error| Refusal::of_argument("id", Code::UnknownName, error))?
    }

    /// A cell's id, if it has one.
    Method id(cell: Hex) -> Option<ZoneId> { layout.id(cell) }
};
