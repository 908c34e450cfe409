//! The flags that say what a count's figures mean.

use jiff::Timestamp;
use stockroute_wire::CountBasis;

use crate::{arguments::one_of, time};

#[derive(clap::Args)]
pub(crate) struct BasisFlags {
    /// `available` if the figures have orders taken off, as a shop system's do [default: on_hand]
    #[arg(long, value_parser = one_of::<CountBasis>(["on_hand", "available"]))]
    pub(crate) basis: Option<CountBasis>,
    /// With `--basis available`: their source knew of the orders sold by then [default: the time of the count]
    #[arg(long, value_name = "TIME", requires = "basis", value_parser = time::moment)]
    pub(crate) orders_through: Option<Timestamp>,
}
