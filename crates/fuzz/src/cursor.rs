//! What a client sends as `after`: a list's cursor or an event's id.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use stockroute_model::{Label, ReservationId, SellerId, Sku, ZoneId};
use stockroute_wire::{After, Cursor};

/// The input is tried as it is and in hex, which lets the fuzzer work on the key inside a cursor.
pub(crate) fn cursor(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input).into_owned();
    is_event(&text) | is_list(hex::encode(input)) | is_list(text)
}

fn is_event(text: &str) -> bool {
    text.parse::<After>().inspect(|after| assert_eq!(String::from(*after).parse(), Ok(*after))).is_ok()
}

fn is_list(text: String) -> bool {
    let cursor = serde_json::from_value(text.into()).unwrap();
    holds::<u64>(&cursor)
        | holds::<Sku>(&cursor)
        | holds::<Label>(&cursor)
        | holds::<ZoneId>(&cursor)
        | holds::<ReservationId>(&cursor)
        | holds::<(ReservationId, u32)>(&cursor)
        | holds::<(Option<SellerId>, Sku)>(&cursor)
}

/// A key that is read gives a cursor for the same key, or a list would skip or repeat items.
fn holds<K: Serialize + DeserializeOwned + PartialEq + Debug>(cursor: &Cursor) -> bool {
    let Ok(key) = Cursor::key::<K>(Some(cursor)) else { return false };
    assert_eq!(Cursor::key(Some(&Cursor::at(&key))), Ok(key));
    true
}
