//! From a request to edit a paid order to its step.

use stockroute_geography::Address;
use stockroute_model::{
    Invalid,
    current::{Edit, Reservation, Step},
};
use stockroute_wire::current::EditRequest;

use super::{Orders, intent::Interpretation};
use crate::Error;

pub(super) fn check(request: &EditRequest) -> Result<(), Invalid> {
    match request {
        EditRequest { destination: None, service: None, deliver_by: None, wait_until: None, add, remove, .. }
            if add.is_empty() && remove.is_empty() =>
        {
            Err(Invalid(
                "an edit needs a destination, a service, a deliver_by, a wait_until, or lines to add or remove".into(),
            ))
        }
        _ => Ok(()),
    }
}

impl Orders {
    pub(super) async fn interpret_edit(
        &self,
        reservation: &Reservation,
        request: &EditRequest,
    ) -> Result<Interpretation, Error> {
        let EditRequest {
            destination, service, deliver_by, wait_until, mut add, remove, unpin, force, dry_run, ..
        } = request.clone();
        self.planner.resolve_kits(&mut add, "add")?;
        let locate = |address: Address| match self.settings.current().network.gazetteer().resolve_destination(&address)
        {
            Ok(place) => Ok((address, place)),
            Err(error) => Err(Invalid(format!("destination.{error}"))),
        };
        let edit = Edit {
            destination: destination.map(locate).transpose()?,
            service,
            deliver_by,
            wait_until,
            add,
            remove,
            unpin,
            force,
        };
        let draft = reservation.draft(&edit)?;
        let quotas = self.limits.quotas_after_edit(reservation, &draft, dry_run).await?;
        let placement = self.planner.place_draft(reservation, &draft, unpin).await?;
        Ok(Interpretation { step: Step::Edit((edit, placement).into()), quotas: Some(quotas), explanation: None })
    }
}
