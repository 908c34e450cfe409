//! `stockroute plan`.

use std::path::PathBuf;

use jiff::civil::Date;
use stockroute_geography::{Address, Country};
use stockroute_model::{
    ChannelId, Quantity, SellerScope, Service, Sku, Strategy, WarehouseId,
    current::{Explanation, LineExplanation, Plan},
};
use stockroute_wire::{
    Warned,
    current::{PlanAnswer, PlanRequest},
};

use crate::{
    arguments::{one_of, order_line, order_lines, read_json},
    connection::Client,
    failure::Failure,
    output::{Output, Table, counted, joined, or_blank, words},
    shipments::{carriage, part},
    warehouses::place,
};

pub(crate) const STRATEGIES: [&str; 5] = ["cheapest", "fewest_shipments", "fastest", "nearest", "priority"];
/// Of the warehouses that could ship a line, and of those that could not. The chosen are always shown.
const MAX_SHOWN: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The order's lines
    #[arg(value_name = "SKU[=UNITS]", value_parser = order_line, required_unless_present = "order")]
    lines: Vec<(Sku, Quantity)>,
    /// Where it goes, such as US
    #[arg(long, value_name = "CODE", required_unless_present = "order")]
    country: Option<Country>,
    /// The destination's postal code
    #[arg(long, value_name = "CODE")]
    postal_code: Option<String>,
    /// A state or province, such as CA
    #[arg(long, value_name = "CODE")]
    subdivision: Option<String>,
    /// Whose stock: a seller's id, or * for anyone's [default: the platform's]
    #[arg(long, value_name = "ID")]
    seller: Option<SellerScope>,
    /// The store at which the lines are collected, or just those of --collect
    #[arg(long, value_name = "ID")]
    pickup: Option<WarehouseId>,
    /// A line that is collected while the others are delivered; may be repeated
    #[arg(long, value_name = "SKU[=UNITS]", value_parser = order_line, requires = "pickup")]
    collect: Vec<(Sku, Quantity)>,
    /// A request for POST /v1/plans, in place of the lines and the address; other flags override it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["lines", "country", "postal_code", "subdivision", "seller", "pickup"])]
    order: Option<PathBuf>,
    /// The shipping service [default: standard]
    #[arg(long, value_name = "NAME")]
    service: Option<Service>,
    /// Whose warehouses and allocations apply [default: the key's channel, or none]
    #[arg(long, value_name = "ID")]
    channel: Option<ChannelId>,
    /// What to minimise [default: cheapest]
    #[arg(long, value_parser = one_of::<Strategy>(STRATEGIES))]
    strategy: Option<Strategy>,
    /// At most this many shipments
    #[arg(long, value_name = "N")]
    max_shipments: Option<u32>,
    /// Only warehouses that promise this date or an earlier one
    #[arg(long, value_name = "DATE")]
    deliver_by: Option<Date>,
    /// Wait for supply that is expected by this day, where the shelves lack units
    #[arg(long, value_name = "DATE")]
    wait_until: Option<Date>,
    /// A warehouse that may not ship; may be repeated
    #[arg(long, value_name = "ID")]
    exclude: Vec<WarehouseId>,
    /// Fill as many units as possible
    #[arg(long)]
    allow_partial: bool,
    /// Show every warehouse of the explanation, and not only the best five
    #[arg(long)]
    all: bool,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let most = if flags.all { usize::MAX } else { MAX_SHOWN };
    match client.ask::<Warned<PlanAnswer>>("/v1/plans", &request(flags)?).await {
        Ok(warned) => output.show(&warned, || {
            let Warned { answer, warnings, .. } = &warned;
            show(&answer.plan, output)?;
            warnings.iter().try_for_each(|warning| output.line(format_args!("Warning: {}", warning.detail)))?;
            for line in lines(answer.explanation.as_ref()) {
                output.line("")?;
                explain(line, Some(&answer.plan), most, output)?;
            }
            Ok(())
        }),
        Err(failure) => {
            let explanation = failure.refusal.as_ref().and_then(|refusal| refusal.explanation.as_ref());
            for line in lines(explanation.filter(|_| !output.is_json)) {
                explain(line, None, most, output)?;
                output.line("")?;
            }
            Err(failure)
        }
    }
}

fn request(flags: Flags) -> Result<PlanRequest, Failure> {
    let Flags { postal_code, subdivision, seller, .. } = flags;
    let mut request: PlanRequest = match (flags.order, flags.country) {
        (Some(file), _) => read_json(&file)?,
        (None, country) => {
            let destination = country.map(|country| Address { postal_code, subdivision, ..country.into() });
            let (seller, store) = (seller.unwrap_or_default(), flags.pickup.as_ref());
            let mut lines = order_lines(flags.lines, &seller, store.filter(|_| flags.collect.is_empty()));
            lines.extend(order_lines(flags.collect, &seller, store));
            serde_json::from_value(serde_json::json!({"destination": destination, "lines": lines}))
                .map_err(Failure::invalid)?
        }
    };
    request.service = flags.service.unwrap_or(request.service);
    request.strategy = flags.strategy.unwrap_or(request.strategy);
    request.max_shipments = flags.max_shipments.or(request.max_shipments);
    request.deliver_by = flags.deliver_by.or(request.deliver_by);
    request.wait_until = flags.wait_until.or(request.wait_until);
    request.channel = flags.channel.or(request.channel);
    request.exclude_warehouses.extend(flags.exclude);
    request.allow_partial |= flags.allow_partial;
    request.explain = true;
    Ok(request)
}

fn show(plan: &Plan, output: Output) -> Result<(), Failure> {
    let proof = match plan.optimal {
        true => "proven the best".into(),
        false => format!("not proven the best: none costs less than {}", plan.lower_bound),
    };
    let (shipments, to) = (counted(plan.shipments.len(), "shipment"), &plan.destination);
    let precision = words(&to.precision);
    output.line(format_args!("{shipments} to {} (placed by {precision}) for {}, {proof}.", place(to), plan.cost))?;
    let mut table = Table::new(&["Warehouse", "Service", ">km", "Ships on", "Delivers by", ">Cost", "Units"]);
    for one in &plan.shipments {
        let (km, arrives) = (format!("{:.0}", one.distance_km), or_blank(one.delivers_by));
        let units = joined(one.lines.iter().map(|line| part(line.quantity, &line.sku, line.kit.as_ref())))
            + &or_blank(one.awaits.as_ref().map(|source| format!(", awaits {source}")));
        let way = carriage(
            &one.service,
            one.pickup,
            one.carrier.as_ref(),
            (one.billable_weight, one.weight_unit, one.parcels),
        );
        table.row(&[&one.warehouse, &way, &km, &one.ships_on, &arrives, &one.cost, &units]);
    }
    output.table(table, "")?;
    let unfilled = joined(plan.unfilled.iter().map(|line| part(line.quantity, &line.sku, None)));
    if unfilled.is_empty() { Ok(()) } else { output.line(format_args!("Unfilled: {unfilled}")) }
}

fn explain(line: &LineExplanation, plan: Option<&Plan>, most: usize, output: Output) -> Result<(), Failure> {
    if !line.tracked {
        return output.line(format_args!("{} is not tracked, and needs no warehouse.", line.sku));
    }
    let taken = |warehouse: &WarehouseId| {
        let parts = plan?
            .shipments
            .iter()
            .filter(|shipment| shipment.warehouse == *warehouse)
            .flat_map(|shipment| &shipment.lines);
        let parts: Vec<_> = parts.filter(|part| part.line == line.line).collect();
        match parts.first()?.kit {
            Some(_) => Some(joined(parts.iter().map(|one| part(one.quantity, &one.sku, None)))),
            None => Some(parts.iter().map(|part| u64::from(part.quantity)).sum::<u64>().to_string()),
        }
    };
    let mut table = Table::new(&["Warehouse", ">km", ">Available", ">Fixed cost", ">A unit", "Delivers by", "Verdict"]);
    let mut hidden = line.ruled_out.len().saturating_sub(most);
    for (rank, one) in line.candidates.iter().enumerate() {
        let verdict = match taken(&one.warehouse) {
            Some(units) => format!("ships {units}"),
            None if rank < most => "could ship".into(),
            None => {
                hidden += 1;
                continue;
            }
        };
        let verdict = verdict + &or_blank(one.detail.as_ref().map(|cause| format!("; {cause}")));
        let (km, arrives) = (format!("{:.0}", one.distance_km), or_blank(one.delivers_by));
        table.row(&[&one.warehouse, &km, &one.available, &one.fixed_cost, &one.cost_per_unit, &arrives, &verdict]);
    }
    for one in line.ruled_out.iter().take(most) {
        let (km, verdict) = (
            format!("{:.0}", one.distance_km),
            format!("ruled out: {}", one.detail.clone().unwrap_or_else(|| words(&one.reason))),
        );
        table.row(&[&one.warehouse, &km, &"", &"", &"", &"", &verdict]);
    }
    output.line(format_args!("Line {}: {}", line.line, line.sku))?;
    output.table(table, "There are no warehouses.")?;
    if hidden > 0 { output.line(format_args!("and {hidden} more, which --all lists")) } else { Ok(()) }
}

fn lines(explanation: Option<&Explanation>) -> impl Iterator<Item = &LineExplanation> {
    explanation.into_iter().flat_map(|explanation| &explanation.0)
}
