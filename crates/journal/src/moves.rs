//! A move as `lua/include/moves.lua` reads it: its counter's slot, an action, a guard and five figures.

use bytes::{Buf, BufMut};
use stockroute_model::{Action, AsOf, Count, Delta, Guard, Money, Shift, Units};

use crate::{Error, codec, error::corrupt};

pub(crate) const MOVE_BYTES: usize = 46;

const NOT_GIVEN: i64 = -1;
/// Figures are sent as doubles, which hold every whole number up to this.
const EXACT: f64 = (1_u64 << 53) as f64;

/// `slot` is the counter's place among those of its entry, from 0.
pub(crate) fn put(out: &mut Vec<u8>, slot: u32, action: &Action) {
    let given = |figure: Option<u32>| figure.map_or(NOT_GIVEN, i64::from);
    let (action, guard, figures) = match action {
        _ if *action == Action::DELETE => (4, 0, [0; 5]),
        _ if action.owed().is_some() => (5, 0, [action.owed().unwrap_or(0), 0, 0, 0, 0]),
        _ if *action == Action::PROTECT => (6, 0, [0; 5]),
        _ if action.expected().is_some() => (7, 0, [action.expected().unwrap_or(0).into(), 0, 0, 0, 0]),
        Action::Shift(shift) => {
            let (guard, limit) = match shift.guard {
                Guard::None => (0, 0),
                Guard::SET_ASIDE => (6, 0),
                Guard::ON_HAND => (7, 0),
                Guard::Stock | Guard::Takeover => (1, 0),
                Guard::Credit(units) => (1, units.into()),
                Guard::Unpromised => (2, 0),
                Guard::Forced => (3, 0),
                Guard::Limit(limit) => (4, limit.into()),
                Guard::Flow(flow) => (5, flow),
            };
            let Delta { on_hand, held, committed } = shift.by;
            (0, guard, [on_hand, held, committed, limit, codec::microseconds(shift.occurred_at)])
        }
        Action::Count(count) => {
            let (flow, backdated) = count.as_of.map_or((0, 0), |as_of| (as_of.flow, as_of.backdated.into()));
            let expected = given(count.expected_on_hand.map(Units::get));
            let counted_at = codec::microseconds(count.as_of.map(|as_of| as_of.time));
            (1, 0, [count.on_hand.get().into(), expected, flow, backdated, counted_at])
        }
        Action::Configure { safety_stock, unit_cost } => {
            (2, 0, [given(safety_stock.map(Units::get)), given(unit_cost.map(Money::get)), 0, 0, 0])
        }
        Action::Drain => (3, 0, [0; 5]),
    };
    out.put_u32(slot);
    out.put_slice(&[action, guard]);
    figures.into_iter().for_each(|figure| out.put_f64((figure as f64).clamp(-EXACT, EXACT)));
}

pub(crate) fn take(bytes: &mut &[u8]) -> Result<(u32, Action), Error> {
    let (slot, action, guard) = (bytes.try_get_u32()?, bytes.try_get_u8()?, bytes.try_get_u8()?);
    let mut figure = || bytes.try_get_f64().map(|figure| figure.clamp(-EXACT, EXACT) as i64);
    let [first, second, third, fourth, time] = [figure()?, figure()?, figure()?, figure()?, figure()?];
    let time = (time != 0).then(|| codec::time(time)).transpose()?;
    let action = match action {
        0 => {
            let by = Delta { on_hand: first, held: second, committed: third };
            Action::Shift(Shift { by, guard: read_guard(guard, fourth)?, occurred_at: time })
        }
        1 => {
            let backdated = convert(fourth)?;
            let as_of = time.map(|time| AsOf { time, flow: third, backdated });
            Action::Count(Count { on_hand: convert(first)?, expected_on_hand: if_given(second)?, as_of })
        }
        2 => Action::Configure { safety_stock: if_given(first)?, unit_cost: if_given(second)? },
        3 => Action::Drain,
        4 => Action::DELETE,
        5 => Action::owe(first),
        6 => Action::PROTECT,
        7 => Action::expect(convert(first)?),
        _ => return Err(corrupt(format_args!("unknown action {action}"))),
    };
    Ok((slot, action))
}

fn read_guard(code: u8, limit: i64) -> Result<Guard, Error> {
    Ok(match code {
        0 => Guard::None,
        1 => Guard::Credit(convert(limit)?),
        2 => Guard::Unpromised,
        3 => Guard::Forced,
        4 => Guard::Limit(convert(limit)?),
        5 => Guard::Flow(limit),
        6 => Guard::SET_ASIDE,
        7 => Guard::ON_HAND,
        _ => return Err(corrupt(format_args!("unknown guard {code}"))),
    })
}

fn convert<T: TryFrom<i64, Error: ToString>>(figure: i64) -> Result<T, Error> {
    figure.try_into().map_err(corrupt)
}

fn if_given<T: TryFrom<i64, Error: ToString>>(figure: i64) -> Result<Option<T>, Error> {
    (figure != NOT_GIVEN).then(|| convert(figure)).transpose()
}
