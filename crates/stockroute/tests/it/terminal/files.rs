//! Spreadsheets at the terminal: other systems' stock, and a retailer's stores and products.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;

use super::open;

const STORES: &str = "\
Our stores,,,
Store ID,Store name,Country,ZIP,Cut-off,Working days,Service,Per shipment,Manager
s1,\"Boston, Main St\",US,02134,2:00 PM,Mon-Fri,standard,499,Ann
s1,,,,,,express,1299,
s2,Reno,US,89502,9:30,\"Sat–Mon, Wed\",,,Bo
";

#[tokio::test]
async fn a_table_of_stores_is_previewed_applied_and_reads_the_same_however_it_is_saved() {
    let (node, admin) = open().await;
    let preview = ["create warehouse s1", "leave warehouse east", "Columns ignored: Manager", "2 to create"];
    admin.pipe(STORES, "apply - --dry-run").await.shows(0, &preview);
    admin.pipe(STORES, "apply -").await.shows(0, &["2 created"]);
    let [boston, reno] = [node.api.get("/v1/warehouses/s1").await.ok(), node.api.get("/v1/warehouses/s2").await.ok()];
    assert_eq!(
        [&boston["name"], &boston["cutoff_time"], &boston["location"]["subdivision"]],
        ["Boston, Main St", "14:00:00", "MA"]
    );
    assert_eq!([&boston["rates"][0]["per_shipment"], &boston["rates"][1]["per_shipment"]], [499, 1299]);
    assert_eq!(
        [&reno["working_days"], &reno["rates"]],
        [&json!(["saturday", "sunday", "monday", "wednesday"]), &json!([])]
    );

    let (title_and_header, rows) = STORES.split_once("s1").unwrap();
    let resaved = format!("\u{FEFF}{}s1{rows}\n", title_and_header.to_uppercase()).replace(", ", "§").replace(',', ";");
    let resaved = resaved.replace('§', ", ").replace('\n', "\r\n");
    admin.pipe(resaved, "apply -").await.shows(0, &["0 created, 0 changed, 2 unchanged"]);

    // A field with no column stays, and one whose column is blank goes back to its default.
    admin.pipe("id,priority,cutoff_time\ns1,5,\n", "apply -").await.shows(0, &["priority: 0 → 5", "1 changed"]);
    let changed = node.api.get("/v1/warehouses/s1").await.ok();
    assert_eq!([&changed["rates"], &changed["address"]], [&boston["rates"], &boston["address"]]);
    assert!(changed["cutoff_time"].is_null());
}

#[tokio::test]
async fn a_table_changes_only_the_parts_of_an_address_or_a_rate_that_it_has_columns_for() {
    let (node, admin) = open().await;
    let rates = json!([{"per_shipment": 499, "zone": {"include": [{"country": "US"}]}}, {"service": "express"}]);
    let address = json!({"country": "US", "postal_code": "02134", "lat": 42.35, "lon": -71.13});
    let before = node.api.put("/v1/warehouses/s1", json!({"address": address, "rates": rates})).await.ok();

    let ran = admin.pipe("id,country,service,per_shipment\ns1,US,standard,599\n", "apply -").await;
    ran.shows(0, &["rates[0].per_shipment: 499 → 599"]);
    let after = node.api.get("/v1/warehouses/s1").await.ok();
    for part in ["/address", "/rates/0/zone", "/rates/1"] {
        assert_eq!(after.pointer(part), before.pointer(part));
    }
    admin.pipe("id,zip\ns1,89502\n", "apply -").await.shows(0, &["1 changed"]);
    assert_eq!(
        node.api.get("/v1/warehouses/s1").await.ok()["address"],
        json!({"country": "US", "postal_code": "89502"})
    );

    admin
        .pipe("Handle,Variant SKU,Variant Grams,Tags\nmug,'5210-B,350,sale\n", "apply -")
        .await
        .shows(0, &["1 created"]);
    assert_eq!(
        node.api.all("/v1/products").await,
        [json!({"sku": "5210-B", "weight_kg": 0.35, "tags": [], "tracked": true})]
    );
}

#[tokio::test]
async fn a_workbook_has_warehouses_on_one_sheet_and_products_on_another() {
    let (node, admin) = open().await;
    let mut workbook = Workbook::new();
    let stores = workbook.add_worksheet();
    stores.write_row_matrix(0, 0, [["id", "country", "cutoff_time", "holidays"], ["s1", "GB", "", ""]]).unwrap();
    let (time, day) = (ExcelDateTime::from_hms(14, 30, 0).unwrap(), ExcelDateTime::from_ymd(2027, 12, 25).unwrap());
    stores.write_with_format(1, 2, &time, &Format::new().set_num_format("hh:mm")).unwrap();
    stores.write_with_format(1, 3, &day, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
    let products = workbook.add_worksheet();
    let rows =
        [["SKU", "Weight (g)", "Tags", "Tracked"], ["'007", "", "fragile; glass", ""], ["GIFT", "0,5", "", "No"]];
    products.write_row_matrix(0, 0, rows).unwrap().write(1, 1, 350).unwrap();

    admin.pipe(workbook.save_to_buffer().unwrap(), "apply -").await.shows(0, &["3 created"]);
    let store = node.api.get("/v1/warehouses/s1").await.ok();
    assert_eq!([&store["cutoff_time"], &store["holidays"][0]], ["14:30:00", "2027-12-25"]);
    assert_eq!(
        node.api.all("/v1/products").await,
        [
            json!({"sku": "007", "weight_kg": 0.35, "tags": ["fragile", "glass"], "tracked": true}),
            json!({"sku": "GIFT", "weight_kg": 0.0005, "tags": [], "tracked": false}),
        ]
    );
}

#[tokio::test]
async fn a_row_that_cannot_be_used_is_named_and_nothing_is_changed() {
    let (node, admin) = open().await;
    for (file, cause) in [
        ("id,country,zip\na,US,10001\nb,US,2134\n", "Row 3: postal_code"),
        ("id,zip\nnew,10001\n", "needs a country"),
        ("id,country,name\na,US,One\na,US,Two\n", "Row 3: name differs"),
        ("id,country,per_shipment\na,US,4.99\n", "minor units"),
        ("id,country,holidays\na,US,25/12/2027\n", "such as 2026-03-01"),
        ("id,country,cutoff\na,US,14:00-05:00\n", "time_zone"),
        ("id,country,zone\na,US,nowhere\n", "the zone nowhere"),
        ("id,country,zip,postcode\na,US,,\n", "both `zip` and `postcode`"),
        ("sku,weight\nA,2\n", "weight_kg"),
        ("sku;weight_kg\nA;1,250\n", "thousands or decimals"),
        ("sku,grams\nA,1.250\n", "thousands or decimals"),
        ("sku,weight_kg\nA,1\nTotal,1\n", "Row 3: it looks like a row of totals"),
        ("id,country,cutoff\na,US,14-05\n", "time_zone"),
        ("sku,tags\n4.00638E+12,\n", "rounded"),
        ("sku,tags\nA,x\nA,y\n", "Row 3: its product is in row 2"),
        ("warehouse,sku,quantity\neast,A,1\n", "stockroute import"),
        (r#"{"warehouses": {"a": {"address": {"country": "US"}, "holidays": ["25/12/2027"]}}}"#, "such as 2026-03-01"),
    ] {
        admin.pipe(file, "apply -").await.shows(2, &[cause]);
    }
    assert_eq!((node.api.all("/v1/warehouses").await.len(), node.api.all("/v1/products").await.len()), (1, 0));
}

#[tokio::test]
async fn an_import_takes_named_columns_settings_and_a_basis() {
    let (node, admin) = open().await;
    node.api.sell(&[("A", 3)]).await.ok();
    let import = "import - -w east --counted-at now --sku-column Réf --quantity-column Dispo --basis available";
    let ran = admin.pipe("Réf;Dispo;Safety stock;Note\nA;7;1;x\n", &format!("{import} --also safety_stock")).await;
    ran.shows(
        0,
        &["Columns used: Réf (as sku), Dispo (as quantity)", "Columns ignored: Note", "Settings: 1 cell changed"],
    );
    admin.run("stock list").await.shows(0, &["east A 10 0 3 1 6"]);
    admin.run("count A=-1 --counted-at now --basis available").await.shows(0, &["east A 2 0 3"]);
    admin.run("plan A --country US --subdivision Narnia").await.shows(5, &["\"Narnia\" is no subdivision"]);
    admin.run("adjust A=+9").await.shows(0, &[]);
    admin.run("plan A --country US --postal-code 99501 --subdivision AL").await.shows(0, &["Warning: the postal code"]);
}
