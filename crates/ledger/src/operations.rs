//! What is remembered of requests, so that a repeat acts once.

use jiff::Timestamp;
use serde_json::value::RawValue;
use stockroute_model::{Effect, Marker, Movement, OperationId};

use crate::{
    Error, Ledger,
    sql::{Query, Row, Session, Table, Value, values},
};

pub(crate) const TABLE: Table =
    Table { name: "operations", columns: "expires_at, id, bucket, fingerprint, reservation_id, effects", key: 0 };
const RECEIPTS: Table = Table { name: "receipts", columns: "id, fingerprint, expires_at, answer", key: 1 };

const LETTERS: [(Effect, char); 3] = [(Effect::Applied, 'a'), (Effect::Unchanged, 'u'), (Effect::Skipped, 's')];
/// Keeps one round of pruning from holding up other writes.
const PRUNE_BATCH: usize = 5_000;

/// The answer to a request that was carried out in SQL alone, or in many steps.
#[derive(Debug, Clone)]
pub struct Receipt {
    pub operation: OperationId,
    pub fingerprint: i64,
    pub expires_at: Timestamp,
    pub answer: Box<RawValue>,
}

impl Ledger {
    /// What each line of a stock request did.
    pub async fn effects(&self, operation: OperationId) -> Result<Option<Vec<Effect>>, Error> {
        let sql =
            "SELECT effects FROM operations WHERE id = ? AND effects IS NOT NULL ORDER BY expires_at DESC LIMIT 1";
        let query = Query::new(sql, values![operation.0]);
        let letters: Option<String> =
            self.database.rows(query).await?.first().map(|row| row.text("effects")).transpose()?;
        let effect = |letter| LETTERS.iter().find(|(_, known)| *known == letter).map(|(effect, _)| *effect);
        Ok(letters.and_then(|letters| letters.chars().map(effect).collect()))
    }

    pub async fn receipt(&self, operation: OperationId, now: Timestamp) -> Result<Option<Receipt>, Error> {
        let sql = "SELECT fingerprint, expires_at, answer FROM receipts WHERE id = ? AND expires_at > ?";
        let receipt = |row: &Row| {
            let answer = RawValue::from_string(row.text("answer")?)?;
            Ok(Receipt { operation, fingerprint: row.int("fingerprint")?, expires_at: row.time("expires_at")?, answer })
        };
        self.database.rows(Query::new(sql, values![operation.0, now])).await?.first().map(receipt).transpose()
    }

    /// Keeps a receipt unless the operation has one that has not expired. True if it was kept.
    pub async fn claim_receipt(&self, receipt: &Receipt, now: Timestamp) -> Result<bool, Error> {
        Ok(self.database.execute(claim(receipt, now)).await? > 0)
    }

    pub async fn replace_receipt(&self, receipt: &Receipt) -> Result<(), Error> {
        let mut session = self.database.begin().await?;
        keep(&mut session, receipt).await?;
        session.commit().await
    }

    /// Deletes a batch of what has expired. True if there may be more.
    pub async fn prune(&self, now: Timestamp) -> Result<bool, Error> {
        let mut more = false;
        for table in [TABLE.name, RECEIPTS.name] {
            let sql = format!(
                "DELETE FROM {table} WHERE expires_at <= ( \
                     SELECT max(expires_at) FROM ( \
                         SELECT expires_at FROM {table} WHERE expires_at <= ? ORDER BY expires_at LIMIT ? \
                     ) oldest)"
            );
            more |= self.database.execute(Query::new(sql, values![now, PRUNE_BATCH])).await? >= PRUNE_BATCH as u64;
        }
        Ok(more)
    }
}

/// Changes no row if the operation has a receipt that has not expired.
pub(crate) fn claim(receipt: &Receipt, now: Timestamp) -> Query {
    let sql = "INSERT INTO receipts VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE \
               SET fingerprint = excluded.fingerprint, expires_at = excluded.expires_at, answer = excluded.answer";
    Query::new(sql, receipt_row(receipt)).then("WHERE receipts.expires_at <= ?", values![now])
}

pub(crate) async fn keep(session: &mut Session, receipt: &Receipt) -> Result<(), Error> {
    session.insert(&RECEIPTS, vec![receipt_row(receipt).into()]).await
}

pub(crate) fn row(marker: &Marker, movements: &[Movement]) -> [Value; 6] {
    let letter = |movement: &Movement| LETTERS.iter().find(|(effect, _)| *effect == movement.effect).map(|pair| pair.1);
    let effects = marker.reservation.is_none().then(|| movements.iter().filter_map(letter).collect());
    let Marker { operation, fingerprint, expires_at, bucket, reservation } = *marker;
    values![expires_at, operation.0, bucket.get(), fingerprint, reservation, Value::Text(effects)]
}

fn receipt_row(receipt: &Receipt) -> [Value; 4] {
    values![receipt.operation.0, receipt.fingerprint, receipt.expires_at, Value::Json(receipt.answer.get().into())]
}
