//! Open orders from another system, whose files are sent again at any later time.

use rand::RngExt;

use super::Client;
use crate::{
    catalogue::IMPORTED_CELL,
    history::{Call, Kind, Units},
};

impl Client {
    pub(super) async fn import(&mut self) {
        let mut call = self.call(Kind::Import, "/v1/reservations/imports".into(), "".into());
        let before = self.random.random_range(0..=self.calls.len());
        let old = self.calls[..before].iter().rfind(|old| old.kind == Kind::Import && old.is_done()).cloned();
        if let Some(old) = old.filter(|_| self.one_in(2)) {
            // With a new key, so that only its reference can tell that it has been here.
            self.send(Call { key: call.key, is_repeat: true, ..old }).await;
            return;
        }
        let (sku, quantity) = (IMPORTED_CELL.1, self.random.random_range(1..=4));
        call.body =
            format!("reference,sku,quantity,country,postal_code\n{},{sku},{quantity},US,10001\n", call.key).into();
        let units = Units::from([(sku.into(), quantity)]);
        self.send(Call { reference: Some(call.key.clone()), units, ..call }).await;
    }
}
