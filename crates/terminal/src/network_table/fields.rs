//! The columns that a table of warehouses or products may have.

use super::form::Form;

/// The object of the API's JSON that a field belongs to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    /// The warehouse or the product itself.
    Own,
    Address,
    Pickup,
    Rate,
}

pub(super) struct Field {
    pub(super) part: Part,
    /// As in the API.
    pub(super) name: &'static str,
    pub(super) form: Form,
    /// What its column may be titled, in lower case and without spacing or punctuation.
    titles: &'static str,
}

/// The first field names the row.
pub(super) const WAREHOUSE: &[Field] = &[
    own(
        "id",
        Form::Code,
        "id warehouse warehouseid warehousecode code store storeid storecode storenumber storeno locationid",
    ),
    own("name", Form::Text, "name warehousename storename"),
    own("seller", Form::Code, "seller"),
    own("priority", Form::Whole, "priority"),
    own("active", Form::YesOrNo, "active active?"),
    own("time_zone", Form::Text, "timezone"),
    own("cutoff_time", Form::Time, "cutofftime cutoff"),
    own("working_days", Form::Weekdays, "workingdays"),
    own("holidays", Form::List, "holidays"),
    own("handling_days", Form::Whole, "handlingdays"),
    own("daily_capacity", Form::Whole, "dailycapacity"),
    own("opening_hours", Form::Hours, "openinghours"),
    pickup("ready_in_hours", Form::Number, "readyinhours pickupreadyinhours"),
    pickup("keep_days", Form::Whole, "keepdays pickupkeepdays"),
    address("country", Form::Text, "country countrycode"),
    address("postal_code", Form::Text, "postalcode postcode zip zipcode zippostalcode"),
    address("subdivision", Form::Text, "subdivision state province stateprovince"),
    address("lat", Form::Degrees, "lat latitude"),
    address("lon", Form::Degrees, "lon lng long longitude"),
    rate("service", Form::Text, "service"),
    rate("zone", Form::Code, "zone"),
    rate("max_km", Form::Number, "maxkm"),
    rate("excluded_tags", Form::List, "excludedtags"),
    rate("transit_days", Form::Whole, "transitdays"),
    rate("per_shipment", Form::Money, "pershipment"),
    rate("per_km", Form::Number, "perkm"),
    rate("per_unit", Form::Money, "perunit"),
    rate("per_unit_km", Form::Number, "perunitkm"),
    rate("per_kg", Form::Number, "perkg"),
    rate("carrier", Form::Code, "carrier"),
    rate("card", Form::Code, "card ratecard"),
    rate("card_zone", Form::Text, "cardzone"),
    rate("chart", Form::Code, "chart zonechart"),
    rate("chart_service", Form::Text, "chartservice"),
];

/// Likewise.
pub(super) const PRODUCT: &[Field] = &[
    own("sku", Form::Code, "sku variantsku productsku itemcode productcode"),
    own("seller", Form::Code, "seller"),
    own("weight_kg", Form::Number, "weightkg"),
    own("weight_kg", Form::Grams, "weightg weightgrams grams variantgrams"),
    own("weight_kg", Form::Scaled(0.453_592_37), "weightlb weightlbs"),
    own("weight_kg", Form::Scaled(0.028_349_523_125), "weightoz"),
    own("weight_kg", Form::WeightWithNoUnit, "weight"),
    own("length_cm", Form::Number, "lengthcm"),
    own("length_cm", Form::Scaled(2.54), "lengthin lengthinches"),
    own("width_cm", Form::Number, "widthcm"),
    own("width_cm", Form::Scaled(2.54), "widthin widthinches"),
    own("height_cm", Form::Number, "heightcm"),
    own("height_cm", Form::Scaled(2.54), "heightin heightinches"),
    own("tags", Form::List, "tags"),
    own("tracked", Form::YesOrNo, "tracked tracked?"),
    own("customer_limit", Form::Whole, "customerlimit"),
    own("components", Form::Components, "components kitcomponents"),
];

impl Field {
    pub(super) fn is_titled(&self, title: &str) -> bool {
        self.titles.split(' ').any(|known| known == title)
    }
}

const fn own(name: &'static str, form: Form, titles: &'static str) -> Field {
    Field { part: Part::Own, name, form, titles }
}

const fn address(name: &'static str, form: Form, titles: &'static str) -> Field {
    Field { part: Part::Address, name, form, titles }
}

const fn pickup(name: &'static str, form: Form, titles: &'static str) -> Field {
    Field { part: Part::Pickup, name, form, titles }
}

const fn rate(name: &'static str, form: Form, titles: &'static str) -> Field {
    Field { part: Part::Rate, name, form, titles }
}
