//! The objects that JavaScript holds, by number from 1.

use std::cell::RefCell;

use hexgames_calls::Object;
use wasm_bindgen::prelude::*;

thread_local! {
    static KEPT: RefCell<Vec<Option<Object>>> = const { RefCell::new(Vec::new()) };
    static VACANT: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn keep(object: Object) -> u32 {
    KEPT.with_borrow_mut(|kept| {
        let id = VACANT.with_borrow_mut(Vec::pop).unwrap_or_else(|| {
            kept.push(None);
            kept.len() as u32
        });
        kept[id as usize - 1] = Some(object);
        id
    })
}

pub(crate) fn get(id: u32) -> Option<Object> {
    KEPT.with_borrow(|kept| kept.get((id as usize).checked_sub(1)?)?.clone())
}

/// Lets an object go. A call that is using it keeps it until it ends.
#[wasm_bindgen]
pub fn release(id: u32) {
    let taken = KEPT.with_borrow_mut(|kept| kept.get_mut((id as usize).checked_sub(1)?)?.take());
    if taken.is_some() {
        VACANT.with_borrow_mut(|vacant| vacant.push(id));
    }
}
