// Generated from the OpenAPI document by `npm run types`. Do not edit.

export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the process lives */
        get: operations["live"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** This node's metrics, for Prometheus */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** This document */
        get: operations["openapi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether this node can take orders */
        get: operations["ready"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/availability": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what a region has and can get */
        get: operations["get_availability"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/carriers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List carriers */
        get: operations["list_carriers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/carriers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a carrier */
        get: operations["get_carrier"];
        /** Create or replace a carrier */
        put: operations["put_carrier"];
        post?: never;
        /** Delete a carrier's days and cut-offs; its rates then keep their warehouse's */
        delete: operations["delete_carrier"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/channels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List channels */
        get: operations["list_channels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/channels/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a channel */
        get: operations["get_channel"];
        /** Create or replace a channel */
        put: operations["put_channel"];
        post?: never;
        /** Delete a channel that has no allocation, and that no key is bound to */
        delete: operations["delete_channel"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/coverage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report what each subdivision of a country can get */
        get: operations["get_coverage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/delivery-times": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See within how many days a region gets an order that is placed now */
        get: operations["get_delivery_times"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/erasures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Erase the customer, reference and destination of finished reservations */
        post: operations["erase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List events, oldest first, or follow them
         * @description With `Accept: text/event-stream` the answer is server-sent events, and `Last-Event-ID` overrides `after`.
         */
        get: operations["list_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inbounds/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Put inbounds from a CSV, TSV or xlsx file */
        post: operations["import_inbounds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/incoming": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what is coming to a region, the earliest first */
        get: operations["list_incoming"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List keys */
        get: operations["list_keys"];
        put?: never;
        /** Make a key, whose secret is shown once */
        post: operations["create_key"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a key */
        get: operations["get_key"];
        put?: never;
        post?: never;
        /** Revoke a key */
        delete: operations["revoke_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pickup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the stores that offer pickup, nearest first */
        get: operations["list_pickup_stores"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/places": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See where an address is taken to be, and what is doubtful in it */
        get: operations["find_place"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Plan an order, and hold nothing */
        post: operations["plan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/products": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List product records */
        get: operations["list_products"];
        put?: never;
        /** Create or replace product records */
        post: operations["put_products"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/products/{sku}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a product record */
        get: operations["get_product"];
        /** Create or replace one product record */
        put: operations["put_product"];
        post?: never;
        /** Delete a product record; its stock stays */
        delete: operations["delete_product"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/promises": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See by when SKUs must be ordered, and when they then arrive */
        get: operations["list_promises"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/quotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Quote a cart by every service that reaches its destination, cheapest first */
        post: operations["quote"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rate-cards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List rate cards */
        get: operations["list_cards"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rate-cards/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a rate card */
        get: operations["get_card"];
        /** Create or replace a rate card */
        put: operations["put_card"];
        post?: never;
        /** Delete a rate card that no rate names */
        delete: operations["delete_card"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rate-cards/{id}/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create or replace a rate card from a price table in CSV, TSV or xlsx */
        post: operations["import_card"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/fulfillment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report orders, shipments, splits and costs */
        get: operations["report_fulfillment"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/shortages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report the SKUs for which orders were refused */
        get: operations["report_shortages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search reservations
         * @description A warehouse's key that takes returns may search, by `reference` alone.
         */
        get: operations["list_reservations"];
        put?: never;
        /** Plan an order, and hold or sell every shipment or none */
        post: operations["reserve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export sales as an order file */
        get: operations["export_orders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sell the open orders of another system, from a CSV, TSV or xlsx file
         * @description With `Accept: application/x-ndjson` the answer may be lines of JSON: `{"progress": {"done": N, "total": N}}` as the
         *     work goes on, and at last `{"answer": ...}` or `{"problem": ...}`.
         */
        post: operations["import_orders"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a reservation */
        get: operations["get_reservation"];
        /** Replace a hold's order, counting its own units as available */
        put: operations["amend"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Free unshipped units of a confirmed order */
        post: operations["cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sell a hold */
        post: operations["confirm"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/edit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change a paid order's address, service, date or lines */
        post: operations["edit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a reservation's steps, oldest first */
        get: operations["timeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/extend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a hold's deadline */
        post: operations["extend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Keep a paid order's units, and stop it from being shipped */
        post: operations["pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a hold back */
        post: operations["release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Put a paused order back on the work lists */
        post: operations["resume"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/returns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take shipped units back */
        post: operations["take_back"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/shipments/{shipment}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Record that a warehouse has begun to pick a shipment */
        post: operations["accept"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/shipments/{shipment}/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a shipment's unshipped units from another warehouse */
        post: operations["move_shipment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/shipments/{shipment}/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Record that a pickup is ready to be collected */
        post: operations["make_ready"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/shipments/{shipment}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Route a shipment's unshipped units elsewhere */
        post: operations["reject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reservations/{id}/shipments/{shipment}/ship": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a shipment, in whole or in part */
        post: operations["ship"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sellers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List sellers, with their quotas */
        get: operations["list_sellers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sellers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a seller's quotas, and what it uses of them */
        get: operations["get_seller"];
        put?: never;
        post?: never;
        /** Remove a suspended seller that has no open orders, with its stock, settings, keys and webhooks */
        delete: operations["remove_seller"];
        options?: never;
        head?: never;
        /** Change a seller's quotas, suspend it or reinstate it */
        patch: operations["edit_seller"];
        trace?: never;
    };
    "/v1/sinks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List every sink, with its lag and any failure */
        get: operations["list_sinks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sinks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a sink */
        get: operations["get_sink"];
        put?: never;
        post?: never;
        /** Delete a webhook, or a Kafka or search sink that no node serves */
        delete: operations["delete_sink"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sinks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a sink's log, newest first */
        get: operations["list_sink_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sinks/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a sink's cursor, back or forward */
        post: operations["replay_sink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sinks/{id}/resync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Write every SKU to the search index again */
        post: operations["resync_sink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/skus": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find SKUs that have a cell or a product record, by a part of their name */
        get: operations["find_skus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the condition of the ledger and of each partition, as this node sees them */
        get: operations["status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stock/busiest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the 20 cells that changed most in the last minute */
        get: operations["list_busiest_cells"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stock/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export stock as a CSV file that imports again */
        get: operations["export_stock"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stock/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Count stock from a CSV, TSV or xlsx file */
        post: operations["import_stock"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stock/imports/columns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List the columns of a stock file, to name some of them for its import */
        post: operations["list_columns"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stock/spreads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the cells that are spread */
        get: operations["list_spread_cells"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Commit units to be sent to another warehouse, all lines or none */
        post: operations["create_transfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transfers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a transfer */
        get: operations["get_transfer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transfers/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Free the units that a transfer has not sent */
        post: operations["cancel_transfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/transfers/{id}/ship": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a transfer's units off the sender's shelf */
        post: operations["ship_transfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List warehouses */
        get: operations["list_warehouses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a warehouse */
        get: operations["get_warehouse"];
        /** Create or replace a warehouse */
        put: operations["put_warehouse"];
        post?: never;
        /** Delete a warehouse that has no stock and no open orders */
        delete: operations["delete_warehouse"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/adjustments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add or remove units, all lines or none */
        post: operations["adjust"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/allocations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what each channel may take of a warehouse's cells */
        get: operations["list_allocations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Protect units for channels or cap what they take, all lines or none */
        patch: operations["set_allocations"];
        trace?: never;
    };
    "/v1/warehouses/{id}/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Record absolute figures, with what they were based on */
        post: operations["count"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/deletions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Delete empty cells, all or none; their history stays */
        post: operations["delete_cells"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/inbounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a warehouse's inbounds */
        get: operations["list_inbounds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/inbounds/{inbound}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an inbound */
        get: operations["get_inbound"];
        /** Expect units, or change what is expected and when */
        put: operations["put_inbound"];
        post?: never;
        /** Forget an inbound that is finished */
        delete: operations["delete_inbound"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/inbounds/{inbound}/close": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say that no more will come */
        post: operations["close_inbound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/inbounds/{inbound}/receive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Shelve units that have come, and serve the orders that wait for them */
        post: operations["receive_inbound"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/movements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a warehouse's history */
        get: operations["list_movements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/moves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the history of a warehouse's unsellable units */
        get: operations["list_unsellable_movements"];
        put?: never;
        /** Move units between states, such as from sellable to damaged, all lines or none */
        post: operations["change_state"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/reroute": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Re-route all that is open at an inactive warehouse, or the excess at an active one's short cells */
        post: operations["reroute"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/shipments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a warehouse's shipments, oldest first */
        get: operations["list_shipments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/stock": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a warehouse's cells */
        get: operations["list_stock"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change cells' settings, never their quantities */
        patch: operations["configure_stock"];
        trace?: never;
    };
    "/v1/warehouses/{id}/stock/{sku}/spread": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Spread a hot cell over partitions, while it sells */
        put: operations["spread_cell"];
        post?: never;
        /** Gather a cell that was spread */
        delete: operations["gather_cell"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/warehouses/{id}/thresholds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a warehouse's low-stock thresholds */
        get: operations["list_thresholds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Set the levels below which cells are low */
        patch: operations["set_thresholds"];
        trace?: never;
    };
    "/v1/warehouses/{id}/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the transfers that a warehouse sends */
        get: operations["list_transfers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhooks */
        get: operations["list_webhooks"];
        put?: never;
        /** Make a webhook, whose secret is shown once */
        post: operations["create_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a webhook */
        get: operations["get_webhook"];
        put?: never;
        post?: never;
        /** Delete a webhook */
        delete: operations["delete_webhook"];
        options?: never;
        head?: never;
        /** Change, disable or enable a webhook */
        patch: operations["change_webhook"];
        trace?: never;
    };
    "/v1/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a webhook's latest attempts, newest first */
        get: operations["list_webhook_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a webhook's cursor, back or forward */
        post: operations["replay_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/whoami": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the caller's own key */
        get: operations["whoami"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zone-charts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List zone charts */
        get: operations["list_charts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zone-charts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a zone chart */
        get: operations["get_chart"];
        /** Create or replace a zone chart */
        put: operations["put_chart"];
        post?: never;
        /** Delete a zone chart that no rate names */
        delete: operations["delete_chart"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zone-charts/{id}/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create or replace a zone chart from a table in CSV, TSV or xlsx */
        post: operations["import_chart"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zone-previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** See the points of a zone that is not saved */
        post: operations["preview_zone"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zones": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List zones */
        get: operations["list_zones"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zones/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a zone */
        get: operations["get_zone"];
        /** Create or replace a zone */
        put: operations["put_zone"];
        post?: never;
        /** Delete a zone that no rate names */
        delete: operations["delete_zone"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/zones/{id}/footprint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a zone as points to draw */
        get: operations["get_footprint"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        AcceptRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
        };
        /** @description Where something is, as far as the sender knows. What is given wins; the gazetteer supplies the rest. */
        Address: {
            country: components["schemas"]["Country"];
            /** Format: double */
            lat?: number | null;
            /** Format: double */
            lon?: number | null;
            postal_code?: string | null;
            /** @description An ISO 3166-2 code, as `CA` or `US-CA`, or a name. */
            subdivision?: string | null;
        };
        AdjustmentLine: {
            /** Format: int64 */
            delta: number;
            sku: components["schemas"]["Sku"];
        };
        AdjustmentRequest: {
            /** @description Remove units even if they are held or committed. */
            force?: boolean;
            lines: components["schemas"]["AdjustmentLine"][];
            note?: components["schemas"]["Label"] | null;
            /** Format: date-time */
            occurred_at?: string | null;
            reason?: components["schemas"]["Label"] | null;
            /** @description The state of the units that are added or removed. */
            state?: components["schemas"]["StockState"];
        };
        /** @description What one channel may take of one cell. */
        Allocation: {
            /**
             * Format: int32
             * @description The units on the shelf that the channel can take now.
             */
            available: number;
            /** Format: int32 */
            cap?: number | null;
            /** Format: int32 */
            cap_left?: number | null;
            channel: components["schemas"]["ChannelId"];
            /**
             * Format: int32
             * @description As it was set.
             */
            protected?: number | null;
            /**
             * Format: int32
             * @description What the channel has yet to use of that.
             */
            protected_left?: number | null;
            sku: components["schemas"]["Sku"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        /**
         * @description One of the two figures of an allocation.
         * @enum {string}
         */
        AllocationLimit: "protected" | "cap";
        /**
         * @description A figure that is given counts from now on, also if it is the same as before. One that is left out stays as it is,
         *     and `null` removes it.
         */
        AllocationLine: {
            cap?: components["schemas"]["Units"] | null;
            channel: components["schemas"]["ChannelId"];
            protected?: components["schemas"]["Units"] | null;
            sku: components["schemas"]["Sku"];
        };
        /** @description The allocations that a request named, as it left them. */
        Allocations: {
            items: components["schemas"]["Allocation"][];
        };
        AllocationsRequest: {
            lines: components["schemas"]["AllocationLine"][];
        };
        Allowance: {
            /** Format: int32 */
            available: number;
            /** Format: int32 */
            held: number;
            /** Format: int32 */
            partition: number;
            /** Format: int32 */
            shard: number;
        };
        /** @description The order that replaces a hold's. */
        AmendRequest: {
            /** @description Fill as many units as possible, and list the rest in `unfilled`. */
            allow_partial?: boolean;
            channel?: components["schemas"]["ChannelId"] | null;
            /**
             * Format: date
             * @description Only warehouses that promise this date or an earlier one may ship.
             */
            deliver_by?: string | null;
            destination: components["schemas"]["Address"];
            exclude_warehouses?: components["schemas"]["WarehouseId"][];
            /** Format: int32 */
            expected_version?: number | null;
            /** @description Say, for each line, which warehouses could ship it and why the others could not. */
            explain?: boolean;
            lines: components["schemas"]["OrderLine"][];
            /** Format: int32 */
            max_shipments?: number | null;
            /** @description The address is not complete yet: any warehouse that might reach it is eligible. */
            provisional?: boolean;
            service?: components["schemas"]["Service"];
            strategy?: components["schemas"]["Strategy"];
            /**
             * Format: date
             * @description Supply that is expected by this day may be used where the shelves lack units.
             */
            wait_until?: string | null;
        };
        AnyEventType: components["schemas"]["EventType"] | components["schemas"]["NewEventType"];
        /** @description One of: a `country`, which `subdivisions` and `postal_codes` narrow; a `geometry`; a `center` with `radius_km`. */
        Area: {
            center?: components["schemas"]["Center"] | null;
            country?: components["schemas"]["Country"] | null;
            geometry?: components["schemas"]["Geometry"] | null;
            /** @description Codes (`94103`), prefixes (`902*`) and ranges (`10001...10299`). */
            postal_codes?: string[] | null;
            /** Format: double */
            radius_km?: number | null;
            /** @description ISO 3166-2 codes, as `CA` or `US-CA`. */
            subdivisions?: string[] | null;
        };
        /** @description One SKU in one region. */
        Availability: components["schemas"]["Totals"] & {
            sku: components["schemas"]["Sku"];
            /** @description The warehouses that have units available, by id. A storefront's key is not shown them. */
            warehouses?: components["schemas"]["Supply"][] | null;
        };
        AvailabilityPage: {
            /**
             * Format: date-time
             * @description The figures include every change up to this time.
             */
            as_of: string;
            /** @description In the order in which the SKUs were named, or else in their own. */
            items: components["schemas"]["Availability"][];
            next?: components["schemas"]["Cursor"] | null;
        };
        BusyCell: {
            /** Format: int32 */
            available: number;
            /**
             * Format: int64
             * @description How often it changed in the last minute, among the ledger's newest 100,000 changes.
             */
            changes: number;
            /**
             * Format: int32
             * @description Null unless it is spread.
             */
            shards?: number | null;
            sku: components["schemas"]["Sku"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        CancelRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /**
             * @description Take units even from a shipment that its warehouse has accepted.
             * @default false
             */
            force?: boolean;
            /**
             * @description With none, all that is unshipped.
             * @default null
             */
            lines?: components["schemas"]["LinePick"][] | null;
        };
        /** @description What one warehouse could do for one line. */
        Candidate: {
            /** Format: int32 */
            available: number;
            carrier?: components["schemas"]["CarrierId"] | null;
            /**
             * Format: int64
             * @description Of a shipment with as much of this line as the warehouse has, and nothing else.
             */
            cost: number;
            /** Format: int64 */
            cost_per_unit: number;
            /** Format: date */
            delivers_by?: string | null;
            /** @description What keeps it from sending all of the line: a kit's part that is short, or an allocation. */
            detail?: string | null;
            /** Format: double */
            distance_km: number;
            /**
             * Format: int64
             * @description The part of `cost` that is not paid for each unit: the rate's fixed costs, and a card's price for this weight.
             */
            fixed_cost: number;
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description A rate card's id: 1 to 64 of `A-Za-z0-9._-`. */
        CardId: string;
        CardImportReport: {
            card: components["schemas"]["StoredCard"];
            dry_run: boolean;
            /** @description The rows that were left out, or not taken as they stood. */
            notes: components["schemas"]["RowNote"][];
            outcome: components["schemas"]["TableOutcome"];
        };
        /** @description A carrier's name for one column of a rate card, such as `2`: 1 to 64 characters. */
        CardZone: string;
        /** @description When a carrier collects and delivers. Its times and dates are local to each warehouse that uses it. */
        Carrier: {
            /**
             * @description With none, every day.
             * @default null
             */
            collection_days?: components["schemas"]["Weekday"][] | null;
            /** @default null */
            cutoff_time?: components["schemas"]["LocalTime"] | null;
            /**
             * @description The cut-off on the weekdays where it differs.
             * @default {}
             * @example {
             *       "saturday": "11:00"
             *     }
             */
            cutoff_times?: {
                [key: string]: components["schemas"]["LocalTime"];
            };
            /**
             * @description The days that count as days in transit. With none, every day.
             * @default null
             */
            delivery_days?: components["schemas"]["Weekday"][] | null;
            /**
             * @description Dates on which it neither collects nor delivers.
             * @default []
             * @example [
             *       "2027-12-25"
             *     ]
             */
            holidays?: string[];
            /** @default null */
            name?: components["schemas"]["Label"] | null;
        };
        /** @description A carrier's id: 1 to 64 of `A-Za-z0-9._-`. */
        CarrierId: string;
        /** @description One SKU in one warehouse. */
        Cell: components["schemas"]["CellLevels"] & components["schemas"]["CellSupply"] & {
            /**
             * Format: date-time
             * @description When the last count was taken.
             */
            counted_at?: string | null;
            /** @description Of a cell that is short: the oldest 100 reservations that wait for it. */
            reservations?: components["schemas"]["ReservationId"][];
            result?: components["schemas"]["Effect"] | null;
            sku: components["schemas"]["Sku"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        CellLevels: {
            /** Format: int32 */
            available: number;
            /** Format: int32 */
            committed: number;
            /** Format: int32 */
            held: number;
            /** Format: int32 */
            on_hand: number;
            /** Format: int32 */
            safety_stock: number;
            /**
             * Format: int32
             * @description The promised units that are not there.
             */
            short: number;
            /** Format: int32 */
            unit_cost: number;
            /**
             * Format: int64
             * @description Grows with each change to the cell.
             */
            version: number;
        };
        /** @description What is left out stays as it is. */
        CellSettings: {
            /**
             * Format: int32
             * @description How many days after its order a backorder is expected.
             */
            backorder_days?: number | null;
            backorder_limit?: components["schemas"]["Units"] | null;
            safety_stock?: components["schemas"]["Units"] | null;
            sku: components["schemas"]["Sku"];
            unit_cost?: components["schemas"]["Money"] | null;
        };
        CellSettingsRequest: {
            lines: components["schemas"]["CellSettings"][];
        };
        /** @description What a warehouse has or expects of a SKU, besides its sellable shelf. */
        CellSupply: {
            /**
             * Format: int32
             * @default 0
             */
            backorder_days?: number;
            /**
             * Format: int32
             * @default 0
             */
            backorder_limit?: number;
            /**
             * Format: int64
             * @description The units that its open inbounds are still to bring.
             * @default 0
             */
            incoming?: number;
            /**
             * Format: int32
             * @description The units that are protected for channels, and that those have yet to use. They count as `available`.
             * @default 0
             */
            protected?: number;
            /**
             * @description By state. One that has no units is left out.
             * @default {}
             */
            unsellable?: {
                [key: string]: number;
            };
            /**
             * Format: int64
             * @description The units that orders wait for, from inbounds or as backorders.
             * @default 0
             */
            waiting?: number;
        };
        /** @description The cells that a request touched, as it left them. */
        Cells: {
            items: components["schemas"]["Cell"][];
        };
        /** @description The middle of a circle, in degrees. */
        Center: {
            /** Format: double */
            lat: number;
            /** Format: double */
            lon: number;
        };
        /** @description A place where orders come from, such as a web shop or a marketplace. All channels sell from the same shelves. */
        Channel: {
            /** @default null */
            name?: components["schemas"]["Label"] | null;
            /**
             * @description Those that its orders may take from. With none, all.
             * @default []
             */
            warehouses?: components["schemas"]["WarehouseId"][] | null;
        };
        /** @description A channel's id: 1 to 64 of `A-Za-z0-9._-`. */
        ChannelId: string;
        /** @description A zone chart's id: 1 to 64 of `A-Za-z0-9._-`. */
        ChartId: string;
        ChartImportReport: {
            chart: components["schemas"]["StoredChart"];
            dry_run: boolean;
            /** @description The rows that were left out, or not taken as they stood. */
            notes: components["schemas"]["RowNote"][];
            outcome: components["schemas"]["TableOutcome"];
        };
        /** @description The zones of a range of postal prefixes. */
        ChartRow: {
            /**
             * @description The first prefix, with its leading zeros.
             * @example 004
             */
            from: string;
            /**
             * @description The last prefix.
             * @example 005
             */
            to: string;
            /** @description One for each service, and null where that does not deliver. */
            zones: (string | null)[];
        };
        /** @description A zone chart without its rows. */
        ChartSummary: {
            country: components["schemas"]["Country"];
            id: components["schemas"]["ChartId"];
            /** Format: int32 */
            row_count: number;
            services: components["schemas"]["Label"][];
        };
        /** @description For closing an inbound, and for cancelling a transfer. */
        CloseRequest: {
            /** @default null */
            note?: components["schemas"]["Label"] | null;
        };
        /** @enum {string} */
        Code: "invalid_request" | "unauthenticated" | "forbidden" | "not_found" | "method_not_allowed" | "insufficient_stock" | "reservation_expired" | "invalid_state" | "count_conflict" | "version_conflict" | "no_plan" | "search_exhausted" | "customer_limit" | "in_progress" | "too_large" | "idempotency_key_reused" | "unserviceable_destination" | "rate_limited" | "unavailable" | "internal";
        /** @description One part of a kit, and how many units of it each kit has. */
        Component: {
            quantity: components["schemas"]["Quantity"];
            sku: components["schemas"]["Sku"];
        };
        ConfirmRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /**
             * @description If the hold has expired, was released or is short, plan it again and sell that.
             * @default false
             */
            reacquire?: boolean;
        };
        /**
         * @description The `Content-Type` of a webhook's deliveries. The body is the same. A CloudEvents SDK needs the second.
         * @enum {string}
         */
        ContentType: "application/json" | "application/cloudevents+json";
        /**
         * @description What a figure means. The default is `on_hand`.
         * @enum {string}
         */
        CountBasis: "on_hand" | "available";
        CountLine: {
            expected_on_hand?: components["schemas"]["Units"] | null;
            /** @description It may be below zero only with the basis `available`. */
            on_hand: number;
            sku: components["schemas"]["Sku"];
        };
        CountRequest: {
            basis?: components["schemas"]["CountBasis"] | null;
            counted_at?: string | null;
            lines: components["schemas"]["CountLine"][];
            note?: components["schemas"]["Label"] | null;
            /**
             * Format: date-time
             * @description With the basis `available`: the figures' source knew of the orders sold by then. The default is `counted_at`.
             */
            orders_through?: string | null;
            /** @description The state of the units that were counted. */
            state?: components["schemas"]["StockState"];
        };
        /**
         * @description An ISO 3166-1 alpha-2 country code.
         * @example US
         */
        Country: string;
        /** @description What each subdivision of a country can get of some SKUs. */
        CoverageReport: {
            /**
             * Format: date-time
             * @description The figures include every change up to this time.
             */
            as_of: string;
            country: components["schemas"]["Country"];
            /** @description The SKUs that some of the country cannot get. */
            gaps: components["schemas"]["Gap"][];
            /** @description SKU by SKU, each first-level subdivision in the order of their codes. */
            items: components["schemas"]["CoverageRow"][];
            service: components["schemas"]["Service"];
        };
        CoverageRow: components["schemas"]["Totals"] & {
            name: string;
            /** @description How much of the subdivision can get at least one unit, from any warehouse. */
            reach: components["schemas"]["Reach"];
            sku: components["schemas"]["Sku"];
            /** @description An ISO 3166-2 code, as `CA`. Null for a country that has no subdivisions. */
            subdivision?: string | null;
        };
        /** @description A place in a list. It is opaque, and safe in a URL as it is. */
        Cursor: string;
        /** @description The cells to delete. Each must have nothing on hand, held or committed. */
        DeletionRequest: {
            skus: components["schemas"]["Sku"][];
        };
        /** @description An entry in a sink's log. */
        Delivery: {
            /** @description Null for a success. */
            error?: string | null;
            /** @description What a webhook was sent. */
            event?: string | null;
            sku?: components["schemas"]["Sku"] | null;
            /**
             * Format: int32
             * @description The receiver's HTTP status, if it answered.
             */
            status?: number | null;
            /** Format: date-time */
            time: string;
        };
        DeliveryTime: {
            /**
             * Format: int32
             * @description Every place that can get a unit can be promised it within so many days, if it orders now. Null if no place can, or
             *     if one needs a rate that has no `transit_days`.
             */
            days?: number | null;
            sku: components["schemas"]["Sku"];
            /** @description With `by_subdivision`, unless the country has none. */
            subdivision?: string | null;
        };
        DeliveryTimes: {
            items: components["schemas"]["DeliveryTime"][];
        };
        /** @description A change to a paid order. What is left out stays as it is. */
        EditRequest: {
            /**
             * @description New lines, which follow the order's own.
             * @default []
             */
            add?: components["schemas"]["OrderLine"][];
            /**
             * Format: date
             * @description `null` lifts the date.
             * @default null
             */
            deliver_by?: string | null;
            /** @default null */
            destination?: components["schemas"]["Address"] | null;
            /**
             * @description Change nothing, and show the order as it would be.
             * @default false
             */
            dry_run?: boolean;
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /**
             * @description Take units even from a shipment that its warehouse has accepted.
             * @default false
             */
            force?: boolean;
            /**
             * @description Unshipped units to cancel.
             * @default []
             */
            remove?: components["schemas"]["LinePick"][];
            /** @default null */
            service?: components["schemas"]["Service"] | null;
            /**
             * @description Lift the pins of the units that are planned again.
             * @default false
             */
            unpin?: boolean;
            /**
             * Format: date
             * @description Units that are expected later, or have lost their supply, are planned again. With `null` none may wait.
             * @default null
             */
            wait_until?: string | null;
        };
        /** @enum {string} */
        Effect: "applied" | "unchanged" | "skipped";
        Erasure: {
            erased: components["schemas"]["ReservationId"][];
            /** @description One request erases at most 1,000. If this is true, send another. */
            more: boolean;
            /** @description These are held or have units to ship, and were left as they are. At most 1,000 are listed. */
            open: components["schemas"]["ReservationId"][];
        };
        /** @description Whose reservations to erase. Give just one field. */
        ErasureRequest: {
            customer?: components["schemas"]["Label"] | null;
            reference?: components["schemas"]["Label"] | null;
            reservation?: components["schemas"]["ReservationId"] | null;
        };
        /** @description A CloudEvent, in its JSON format. */
        Event: {
            data: components["schemas"]["EventData"];
            datacontenttype: string;
            /** @description The same on every delivery. It is also the cursor just after this event. */
            id: string;
            source: string;
            specversion: string;
            /** @description `WAREHOUSE/SKU`, `WAREHOUSE/ID` of an inbound or a transfer, or a reservation's id. */
            subject: string;
            /** Format: date-time */
            time: string;
            type: components["schemas"]["AnyEventType"];
        };
        EventData: components["schemas"]["StockEvent"] | components["schemas"]["Reservation"] | components["schemas"]["SupplyEvent"];
        /**
         * @description The step that a reservation took.
         * @enum {string}
         */
        EventKind: "held" | "confirmed" | "released" | "expired" | "amended" | "extended" | "shipped" | "rerouted" | "cancelled" | "returned";
        EventPage: {
            items: components["schemas"]["Event"][];
            /** @description Whether the ledger goes on past `next`. A page of a narrow filter can be empty and still have more. */
            more: boolean;
            /** @description Pass it as `after` to go on, now or later. */
            next: string;
        };
        /** @enum {string} */
        EventType: "stock.changed" | "stock.sold_out" | "stock.back_in_stock" | "stock.low" | "stock.short" | "reservation.held" | "reservation.confirmed" | "reservation.released" | "reservation.expired" | "reservation.amended" | "reservation.extended" | "reservation.shipped" | "reservation.rerouted" | "reservation.cancelled" | "reservation.returned";
        /**
         * @description Every type under its own name, with those that later releases add.
         * @enum {string}
         */
        EveryEventType: "*";
        /** @description One entry for each of the order's lines. */
        Explanation: components["schemas"]["LineExplanation"][];
        ExtendRequest: {
            /** Format: int32 */
            expected_version?: number | null;
            /**
             * Format: int32
             * @description From now.
             */
            ttl_seconds: number;
        };
        /** @description An unbroken run of failed attempts. */
        Failure: {
            /** Format: int32 */
            attempts: number;
            /** @description The latest. */
            error: string;
            /**
             * Format: date-time
             * @description Null once the sink has been given up.
             */
            retry_at?: string | null;
            /** Format: date-time */
            since: string;
        };
        FileColumns: {
            /** @description Those in the file's header, or else in the row that is most like one. */
            titles: string[];
        };
        /** @description Where a zone is, for drawing it: its postal codes, thinned to one in each square of a grid. */
        Footprint: {
            /** @description At most 4,000, each as `[longitude, latitude]`. */
            points: number[][];
            /**
             * Format: double
             * @description The side of the grid's squares.
             */
            spacing_degrees: number;
        };
        FoundPlace: components["schemas"]["Place"] & {
            warnings: components["schemas"]["Warning"][];
        };
        FulfillmentFigures: {
            /** Format: int64 */
            cancelled_units: number;
            /**
             * Format: int64
             * @description With the cells' own `unit_cost`.
             */
            cost: number;
            /** Format: int64 */
            late_orders: number;
            /**
             * Format: int64
             * @description Those that are not wholly cancelled.
             */
            orders: number;
            /** Format: int64 */
            rejected_units: number;
            /** Format: int64 */
            returned_units: number;
            /**
             * Format: int64
             * @description Those that have left or will, with pickups.
             */
            shipments: number;
            /** Format: int64 */
            shipping_cost: number;
            /**
             * Format: int64
             * @description The orders that have more than one of those.
             */
            split_orders: number;
            /**
             * Format: int64
             * @description Those that are not cancelled. A kit counts as its parts.
             */
            units: number;
        };
        FulfillmentItem: components["schemas"]["FulfillmentFigures"] & {
            /** @description The day or the id. It is null for the platform, and where there is no warehouse, channel or carrier. */
            key?: string | null;
        };
        /** @description The sales that were made in a span of time, as they stand now. */
        FulfillmentReport: {
            /** Format: date-time */
            from: string;
            group_by: components["schemas"]["Grouping"];
            items: components["schemas"]["FulfillmentItem"][];
            /** Format: date-time */
            to: string;
            /** @description An order counts once here, and once in each item that it has units in. */
            totals: components["schemas"]["FulfillmentFigures"];
        };
        /** @description Where a SKU cannot be had, by subdivisions' codes. A country that has none goes by its own. */
        Gap: {
            /** @description Some places there cannot. */
            partly_served: string[];
            sku: components["schemas"]["Sku"];
            /** @description No place there can get it. */
            unserved: string[];
        };
        /**
         * @description A GeoJSON Polygon or MultiPolygon, whose positions are `[longitude, latitude]`. A Feature or a FeatureCollection of
         *     those is taken too, and is kept as its polygons.
         */
        Geometry: {
            coordinates: number[][][];
            /** @enum {string} */
            type: "Polygon";
        } | {
            coordinates: number[][][][];
            /** @enum {string} */
            type: "MultiPolygon";
        };
        /** @enum {string} */
        Grouping: "day" | "warehouse" | "seller" | "channel" | "carrier" | "subdivision";
        Health: {
            /** @description What does not work. */
            faults?: string[];
            status: components["schemas"]["HealthStatus"];
        };
        /** @enum {string} */
        HealthStatus: "ok" | "degraded";
        ImportChange: {
            /** Format: int32 */
            after: number;
            /**
             * Format: int32
             * @description `on_hand` now; null for a new cell.
             */
            before?: number | null;
            /**
             * Format: int32
             * @description Null for a cell that `missing=zero` empties.
             */
            row?: number | null;
            sku: components["schemas"]["Sku"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description `rows` is the sum of `applied`, `unchanged`, `merged`, and the lengths of `skipped` and `errors`. */
        ImportReport: {
            /** Format: int32 */
            applied: number;
            /** @description In a dry run. */
            changes?: components["schemas"]["ImportChange"][] | null;
            /**
             * Format: int32
             * @description Cells whose `safety_stock` or `unit_cost` was changed.
             */
            configured: number;
            /**
             * Format: date-time
             * @description The time that `counted_at` stood for. After a dry run with `now`, send this one, to keep what has changed since.
             */
            counted_at?: string | null;
            dry_run: boolean;
            /** @description The SKUs of the first thousand of those rows, where they can be read. */
            error_skus: components["schemas"]["RowSku"][];
            errors: components["schemas"]["RowNote"][];
            /** @description Their titles. */
            ignored_columns: string[];
            layout: string;
            /**
             * Format: int32
             * @description Rows that repeat another, or were added to it.
             */
            merged: number;
            /** Format: int32 */
            rows: number;
            /** @description The cells that it changes to less than their orders need. */
            short: components["schemas"]["ShortCell"][];
            skipped: components["schemas"]["RowNote"][];
            /** Format: int32 */
            unchanged: number;
            used_columns: components["schemas"]["UsedColumn"][];
            warnings: components["schemas"]["RowNote"][];
            /**
             * Format: int32
             * @description Cells that `missing=zero` emptied.
             */
            zeroed: number;
        };
        /** @description Units that a warehouse expects. */
        Inbound: {
            /** Format: date */
            expected_on: string;
            from?: components["schemas"]["WarehouseId"] | null;
            id: components["schemas"]["InboundId"];
            /** @description In the order of their SKUs. */
            lines: components["schemas"]["InboundLine"][];
            status: components["schemas"]["InboundStatus"];
            /**
             * Format: int32
             * @description Grows with each change and each receipt.
             */
            version: number;
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description An inbound's or a transfer's id: 1 to 64 of `A-Za-z0-9._-`, other than `backorder`. */
        InboundId: string;
        /** @description What became of a file's inbounds. If a row cannot be read, none of them is changed. */
        InboundImportReport: {
            /** Format: int32 */
            changed: number;
            /** Format: int32 */
            created: number;
            dry_run: boolean;
            errors: components["schemas"]["RowNote"][];
            ignored_columns: string[];
            /** Format: int32 */
            unchanged: number;
        };
        InboundLine: {
            /**
             * Format: int32
             * @description Of a transfer that is closed: what was shipped and never received.
             */
            lost: number;
            /**
             * Format: int32
             * @description What is still to come.
             */
            outstanding: number;
            /**
             * Format: int32
             * @description The units that orders wait for.
             */
            promised: number;
            /** Format: int32 */
            quantity: number;
            /** Format: int32 */
            received: number;
            /**
             * Format: int32
             * @description Those of them that will not come.
             */
            short: number;
            sku: components["schemas"]["Sku"];
        };
        /** @description A purchase order. Each quantity includes what has been received. */
        InboundRequest: {
            /** Format: date */
            expected_on: string;
            lines: components["schemas"]["SupplyLine"][];
        };
        /** @enum {string} */
        InboundStatus: "open" | "received" | "closed";
        /** @description One line of an inbound that will serve a region, or lies in it. */
        IncomingLine: {
            /** Format: date */
            expected_on: string;
            in_region: boolean;
            inbound: components["schemas"]["InboundId"];
            /**
             * Format: int32
             * @description The units that are still to come.
             */
            outstanding: number;
            /**
             * Format: int32
             * @description The units that orders wait for.
             */
            promised: number;
            reach: components["schemas"]["Reach"];
            sku: components["schemas"]["Sku"];
            /** Format: int32 */
            transit_days?: number | null;
            warehouse: components["schemas"]["WarehouseId"];
        };
        Key: {
            channel?: components["schemas"]["ChannelId"] | null;
            /** Format: date-time */
            created_at: string;
            /** Format: uuid */
            id: string;
            /** @description The secret. It is shown only when the key is made. */
            key?: string | null;
            name: components["schemas"]["Label"];
            /** Format: int32 */
            rate_limit?: number | null;
            role: components["schemas"]["Role"];
            seller?: components["schemas"]["SellerId"] | null;
            takes_returns?: boolean;
            warehouses: components["schemas"]["WarehouseId"][];
        };
        KeyRequest: {
            channel?: components["schemas"]["ChannelId"] | null;
            name: components["schemas"]["Label"];
            /**
             * Format: int32
             * @description Requests a second on each node. The default is 500 for sellers, and no limit for other roles.
             */
            rate_limit?: number | null;
            role: components["schemas"]["Role"];
            seller?: components["schemas"]["SellerId"] | null;
            /** @description For the `warehouse` role: it may find any of its owner's orders by reference, and take a return of it. */
            takes_returns?: boolean;
            /** @description For the `warehouse` role. */
            warehouses?: components["schemas"]["WarehouseId"][];
        };
        KnownSkus: {
            /** @description The best matches: the very text, then the same in another case, those that begin with it, and the rest. */
            items: components["schemas"]["Sku"][];
        };
        /** @description Free text on one line: 1 to 256 characters. */
        Label: string;
        LedgerStatus: {
            /** @description While it is down, holds are taken and sales are refused. */
            up: boolean;
        };
        LevelChange: {
            /** Format: int64 */
            committed: number;
            /** Format: int64 */
            held: number;
            /** Format: int64 */
            on_hand: number;
        };
        /**
         * Format: int32
         * @description How many items a page has at most: 1 to 1,000.
         */
        Limit: number;
        /** @description Units of one of the order's lines, and what became of them. */
        Line: {
            /** Format: int32 */
            cancelled: number;
            /**
             * Format: int32
             * @description The index of the order's line.
             */
            line: number;
            /** Format: int32 */
            quantity: number;
            /** Format: int32 */
            returned: number;
            seller?: string | null;
            /** Format: int32 */
            shipped: number;
            sku: components["schemas"]["Sku"];
        };
        LineExplanation: {
            /**
             * @description The warehouses that ship the line, and the nearest others that could, up to 50 in all. The best under the order's
             *     strategy is first.
             */
            candidates: components["schemas"]["Candidate"][];
            /**
             * Format: int32
             * @description The index of the order's line.
             */
            line: number;
            /** @description The nearest 50 that could not, nearest first. */
            ruled_out: components["schemas"]["RuledOut"][];
            sku: components["schemas"]["Sku"];
            /** @description An untracked product needs no warehouse, so both lists are empty. */
            tracked: boolean;
        };
        /**
         * @description Some units of an order, named by SKU or by the index of the order's line. A kit's SKU or line names whole kits, and a
         *     part's SKU names units of that part.
         */
        LinePick: {
            /**
             * Format: int32
             * @description Needed where the SKU stands on several lines.
             */
            line?: number | null;
            quantity: components["schemas"]["Quantity"];
            sku?: components["schemas"]["Sku"] | null;
        };
        /**
         * @description A time of day in a warehouse's own time zone, such as `14:00`.
         * @example 14:00
         */
        LocalTime: string;
        Money: number;
        MoveRequest: {
            /** Format: int32 */
            expected_version?: number | null;
            /** @description Move them even if the shipment has been accepted. */
            force?: boolean;
            /** @description With none, all that is unshipped. */
            lines?: components["schemas"]["LinePick"][] | null;
            /** @description The one that is to send the units. */
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description One change to one cell, with the levels that it left. */
        Movement: components["schemas"]["CellLevels"] & {
            /** @description The key's name and id, or `stockroute` for the service's own work. */
            actor: string;
            change: components["schemas"]["LevelChange"];
            note?: components["schemas"]["Label"] | null;
            /** Format: date-time */
            occurred_at: string;
            reason: string;
            reservation?: components["schemas"]["ReservationId"] | null;
            sku: components["schemas"]["Sku"];
            /**
             * Format: date-time
             * @description When it was recorded.
             */
            time: string;
            warehouse: components["schemas"]["WarehouseId"];
        };
        /**
         * @description Sent only to a reader that names it, or asks for `*`. Any other gets a reservation's step as the nearest older type,
         *     and the rest not at all.
         * @enum {string}
         */
        NewEventType: "reservation.edited" | "reservation.moved" | "reservation.accepted" | "reservation.paused" | "reservation.resumed" | "reservation.served" | "reservation.rescheduled" | "reservation.supply_lost" | "reservation.resupplied" | "inbound.changed" | "inbound.delayed" | "inbound.received" | "inbound.closed" | "transfer.changed" | "unsellable.changed" | "reservation.ready" | "reservation.overdue" | "allocation.changed";
        /**
         * @description What keeps a warehouse from shipping a line.
         * @enum {string}
         */
        Obstacle: "inactive" | "other_seller" | "pinned_elsewhere" | "excluded" | "no_service" | "outside_zone" | "too_far" | "address_incomplete" | "excluded_tag" | "too_late" | "out_of_stock" | "too_few_units";
        /** @description When a warehouse is open on some days. One that closes no later than it opens does so on the next day. */
        OpeningHours: {
            closes: components["schemas"]["LocalTime"];
            days: components["schemas"]["Weekday"][];
            opens: components["schemas"]["LocalTime"];
        };
        /** @description Each of the file's orders is `imported`, `skipped` or `failed`. */
        OrderImportReport: {
            dry_run: boolean;
            errors: components["schemas"]["RowNote"][];
            /**
             * Format: int32
             * @description Those that have a row in `errors`. Nothing of them was imported.
             */
            failed: number;
            ignored_columns: string[];
            /** Format: int32 */
            imported: number;
            /** Format: int32 */
            rows: number;
            /**
             * Format: int32
             * @description Those of the imported for which some units are not on the shelf.
             */
            short: number;
            /**
             * Format: int32
             * @description The ledger already had their references.
             */
            skipped: number;
            used_columns: components["schemas"]["UsedColumn"][];
            warnings: components["schemas"]["RowNote"][];
        };
        OrderLine: {
            pickup?: components["schemas"]["WarehouseId"] | null;
            quantity: components["schemas"]["Quantity"];
            /** @description A seller's id, or `*` for anyone's warehouses. With none, the platform's own. */
            seller?: string | null;
            sku: components["schemas"]["Sku"];
            /** @description With `false`, the line comes from one warehouse. */
            split?: boolean;
            warehouse?: components["schemas"]["WarehouseId"] | null;
        };
        /** @description One of the order's lines, with what it asks of a plan. A kit's figures count whole kits. */
        OrderedLine: components["schemas"]["Line"] & {
            /** @description Of a kit: the parts that it was ordered with. */
            components?: components["schemas"]["Component"][];
            pickup?: components["schemas"]["WarehouseId"] | null;
            /** @description Left out unless it is `false`: the line comes from one warehouse. */
            split?: boolean | null;
            warehouse?: components["schemas"]["WarehouseId"] | null;
        };
        /** @enum {string} */
        Otherwise: "cancel";
        Page_Allocation: {
            items: {
                /**
                 * Format: int32
                 * @description The units on the shelf that the channel can take now.
                 */
                available: number;
                /** Format: int32 */
                cap?: number | null;
                /** Format: int32 */
                cap_left?: number | null;
                channel: components["schemas"]["ChannelId"];
                /**
                 * Format: int32
                 * @description As it was set.
                 */
                protected?: number | null;
                /**
                 * Format: int32
                 * @description What the channel has yet to use of that.
                 */
                protected_left?: number | null;
                sku: components["schemas"]["Sku"];
                warehouse: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_BusyCell: {
            items: {
                /** Format: int32 */
                available: number;
                /**
                 * Format: int64
                 * @description How often it changed in the last minute, among the ledger's newest 100,000 changes.
                 */
                changes: number;
                /**
                 * Format: int32
                 * @description Null unless it is spread.
                 */
                shards?: number | null;
                sku: components["schemas"]["Sku"];
                warehouse: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Cell: {
            items: (components["schemas"]["CellLevels"] & components["schemas"]["CellSupply"] & {
                /**
                 * Format: date-time
                 * @description When the last count was taken.
                 */
                counted_at?: string | null;
                /** @description Of a cell that is short: the oldest 100 reservations that wait for it. */
                reservations?: components["schemas"]["ReservationId"][];
                result?: components["schemas"]["Effect"] | null;
                sku: components["schemas"]["Sku"];
                warehouse: components["schemas"]["WarehouseId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_ChartSummary: {
            items: {
                country: components["schemas"]["Country"];
                id: components["schemas"]["ChartId"];
                /** Format: int32 */
                row_count: number;
                services: components["schemas"]["Label"][];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Delivery: {
            items: {
                /** @description Null for a success. */
                error?: string | null;
                /** @description What a webhook was sent. */
                event?: string | null;
                sku?: components["schemas"]["Sku"] | null;
                /**
                 * Format: int32
                 * @description The receiver's HTTP status, if it answered.
                 */
                status?: number | null;
                /** Format: date-time */
                time: string;
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Inbound: {
            items: {
                /** Format: date */
                expected_on: string;
                from?: components["schemas"]["WarehouseId"] | null;
                id: components["schemas"]["InboundId"];
                /** @description In the order of their SKUs. */
                lines: components["schemas"]["InboundLine"][];
                status: components["schemas"]["InboundStatus"];
                /**
                 * Format: int32
                 * @description Grows with each change and each receipt.
                 */
                version: number;
                warehouse: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_IncomingLine: {
            items: {
                /** Format: date */
                expected_on: string;
                in_region: boolean;
                inbound: components["schemas"]["InboundId"];
                /**
                 * Format: int32
                 * @description The units that are still to come.
                 */
                outstanding: number;
                /**
                 * Format: int32
                 * @description The units that orders wait for.
                 */
                promised: number;
                reach: components["schemas"]["Reach"];
                sku: components["schemas"]["Sku"];
                /** Format: int32 */
                transit_days?: number | null;
                warehouse: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Key: {
            items: {
                channel?: components["schemas"]["ChannelId"] | null;
                /** Format: date-time */
                created_at: string;
                /** Format: uuid */
                id: string;
                /** @description The secret. It is shown only when the key is made. */
                key?: string | null;
                name: components["schemas"]["Label"];
                /** Format: int32 */
                rate_limit?: number | null;
                role: components["schemas"]["Role"];
                seller?: components["schemas"]["SellerId"] | null;
                takes_returns?: boolean;
                warehouses: components["schemas"]["WarehouseId"][];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Movement: {
            items: (components["schemas"]["CellLevels"] & {
                /** @description The key's name and id, or `stockroute` for the service's own work. */
                actor: string;
                change: components["schemas"]["LevelChange"];
                note?: components["schemas"]["Label"] | null;
                /** Format: date-time */
                occurred_at: string;
                reason: string;
                reservation?: components["schemas"]["ReservationId"] | null;
                sku: components["schemas"]["Sku"];
                /**
                 * Format: date-time
                 * @description When it was recorded.
                 */
                time: string;
                warehouse: components["schemas"]["WarehouseId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_PickupStore: {
            items: {
                address: components["schemas"]["Address"];
                /** Format: double */
                distance_km: number;
                in_stock: boolean;
                name?: components["schemas"]["Label"] | null;
                /** @description Local to the store. Empty if it is open at all hours of its working days. */
                opening_hours: components["schemas"]["OpeningHours"][];
                /**
                 * Format: date-time
                 * @description When an order that is placed now can be collected. Null unless it is `in_stock`.
                 */
                ready_by?: string | null;
                warehouse: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Product: {
            items: {
                /** @description With these it is a kit. It then has no stock of its own, and ships as these parts, with their weights and tags. */
                components?: components["schemas"]["Component"][];
                customer_limit?: components["schemas"]["Quantity"] | null;
                /** Format: double */
                height_cm?: number | null;
                /**
                 * Format: double
                 * @description As it is packed. The three sides are given together, or not at all.
                 */
                length_cm?: number | null;
                seller?: components["schemas"]["SellerId"] | null;
                sku: components["schemas"]["Sku"];
                tags?: components["schemas"]["Tag"][];
                /** @description An untracked product, such as a gift card, is always available and is in no shipment. */
                tracked?: boolean;
                /** Format: double */
                weight_kg?: number;
                /** Format: double */
                width_cm?: number | null;
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Promise: {
            items: {
                /**
                 * Format: date
                 * @description The earliest. Null if it needs a rate that has no `transit_days`.
                 */
                delivers_by?: string | null;
                /**
                 * Format: date-time
                 * @description An order that is placed before this, with `delivers_by` as its `deliver_by`, succeeds while stock and the
                 *     warehouses' daily capacity last.
                 */
                order_by: string;
                service: components["schemas"]["Service"];
                /**
                 * Format: date
                 * @description When its last shipment leaves, if it is placed now.
                 */
                ships_on: string;
                sku: components["schemas"]["Sku"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Quote: {
            items: {
                /**
                 * Format: date
                 * @description When the last shipment arrives, if every one has a date.
                 */
                delivers_by?: string | null;
                plan?: components["schemas"]["PlanAnswer"] | null;
                refusal?: components["schemas"]["Problem"] | null;
                service: components["schemas"]["Service"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
            /** @description Left out if there are none. */
            warnings?: components["schemas"]["Warning"][];
        };
        Page_Reservation: {
            items: {
                allow_partial?: boolean;
                channel?: components["schemas"]["ChannelId"] | null;
                /** Format: int64 */
                cost: number;
                /** Format: date-time */
                created_at: string;
                customer?: components["schemas"]["Label"] | null;
                /** Format: date */
                deliver_by?: string | null;
                destination: components["schemas"]["Place"];
                /** @description It shows what an edit would do. `version` is still that of the order as it is. */
                dry_run?: boolean;
                exclude_warehouses?: components["schemas"]["WarehouseId"][];
                /**
                 * Format: date-time
                 * @description Null once it is sold.
                 */
                expires_at?: string | null;
                explanation?: components["schemas"]["Explanation"] | null;
                id: components["schemas"]["ReservationId"];
                keep_promise?: boolean;
                /** @description It will miss `promised_by`, or has. */
                late?: boolean;
                lines: components["schemas"]["OrderedLine"][];
                /** Format: int64 */
                lower_bound: number;
                /** Format: int32 */
                max_shipments?: number | null;
                optimal: boolean;
                pause_reason?: components["schemas"]["Label"] | null;
                paused?: boolean;
                /**
                 * Format: date
                 * @description The last `delivers_by` when it was sold or last edited. Null for a hold, and if a shipment had no date.
                 */
                promised_by?: string | null;
                provisional: boolean;
                reference?: components["schemas"]["Label"] | null;
                rejections: components["schemas"]["Rejection"][];
                replaces?: components["schemas"]["ReservationId"] | null;
                /** @description The newest 100. */
                returns?: components["schemas"]["Return"][];
                service: components["schemas"]["Service"];
                shipments: components["schemas"]["Shipment"][];
                /** Format: int64 */
                shipping_cost: number;
                status: components["schemas"]["Status"];
                strategy: components["schemas"]["Strategy"];
                unfilled: components["schemas"]["PlannedLine"][];
                /** Format: int32 */
                version: number;
                /** Format: date */
                wait_until?: string | null;
                /** @description The newest 100. */
                withdrawals?: components["schemas"]["Withdrawal"][];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Seller: {
            items: {
                id: components["schemas"]["SellerId"];
                /** @description By name: `warehouses`, `warehouse_bytes`, `rates`, `services`, `cells`, `products` and `product_bytes`. */
                quotas: {
                    [key: string]: components["schemas"]["QuotaUse"];
                };
                /** @description Its keys are refused, and its stock is off sale. */
                suspended: boolean;
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Sink: {
            items: (components["schemas"]["Standing"] & {
                /** @description `kafka`, `search`, or a webhook's id. */
                id: string;
                /** @description `kafka`, `search` or `webhook`. */
                kind: string;
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_SpreadCell: {
            items: {
                /** @description The shards that have been lent units. */
                allowances: components["schemas"]["Allowance"][];
                /** Format: int32 */
                shards: number;
                sku: components["schemas"]["Sku"];
                warehouse: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_StoredCard: {
            items: ({
                /** @description The most that a parcel may weigh at each price, rising. The last is the heaviest parcel. */
                breaks: number[];
                /**
                 * Format: double
                 * @description Cubic centimetres a kilogram, or cubic inches a pound. With none, size does not count.
                 */
                dim_divisor?: number | null;
                /** @description For each zone, a price for each break. They never fall. */
                prices: {
                    [key: string]: components["schemas"]["Money"][];
                };
                unit: components["schemas"]["WeightUnit"];
            } & {
                id: components["schemas"]["CardId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_StoredCarrier: {
            items: ({
                /**
                 * @description With none, every day.
                 * @default null
                 */
                collection_days?: components["schemas"]["Weekday"][] | null;
                /** @default null */
                cutoff_time?: components["schemas"]["LocalTime"] | null;
                /**
                 * @description The cut-off on the weekdays where it differs.
                 * @default {}
                 * @example {
                 *       "saturday": "11:00"
                 *     }
                 */
                cutoff_times?: {
                    [key: string]: components["schemas"]["LocalTime"];
                };
                /**
                 * @description The days that count as days in transit. With none, every day.
                 * @default null
                 */
                delivery_days?: components["schemas"]["Weekday"][] | null;
                /**
                 * @description Dates on which it neither collects nor delivers.
                 * @default []
                 * @example [
                 *       "2027-12-25"
                 *     ]
                 */
                holidays?: string[];
                /** @default null */
                name?: components["schemas"]["Label"] | null;
            } & {
                id: components["schemas"]["CarrierId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_StoredChannel: {
            items: ({
                /** @default null */
                name?: components["schemas"]["Label"] | null;
                /**
                 * @description Those that its orders may take from. With none, all.
                 * @default []
                 */
                warehouses?: components["schemas"]["WarehouseId"][] | null;
            } & {
                id: components["schemas"]["ChannelId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_StoredWarehouse: {
            items: ({
                active?: boolean;
                address: components["schemas"]["Address"];
                /**
                 * @description An order placed at or after this local time counts as the next working day's. With none, midnight.
                 * @example 14:00
                 */
                cutoff_time?: string | null;
                /**
                 * Format: int32
                 * @description The most shipments that leave on one day. A full day moves the promise to the next.
                 */
                daily_capacity?: number | null;
                /**
                 * Format: int32
                 * @description Working days from taking an order to shipping it. With none, it ships the same day.
                 */
                handling_days?: number | null;
                /**
                 * @description Dates that are not working days.
                 * @example [
                 *       "2027-12-25"
                 *     ]
                 */
                holidays?: string[];
                name?: components["schemas"]["Label"] | null;
                /** @description When pickups are made ready and handed over. With none, at all hours of its working days. */
                opening_hours?: components["schemas"]["OpeningHours"][];
                pickup?: components["schemas"]["PickupTerms"] | null;
                /**
                 * Format: int32
                 * @description Lower numbers ship first under the `priority` strategy.
                 */
                priority?: number;
                /**
                 * @description An order ships by the first rate of a carrier that fits it. With no list, a warehouse of the platform's ships
                 *     `standard` anywhere at no cost.
                 */
                rates?: components["schemas"]["Rate"][] | null;
                seller?: components["schemas"]["SellerId"] | null;
                time_zone?: components["schemas"]["Label"] | null;
                /**
                 * @description The days on which it handles orders, and on which its parcels travel unless their carrier has days of its own.
                 *     With none, every day.
                 */
                working_days?: components["schemas"]["Weekday"][] | null;
            } & {
                id: components["schemas"]["WarehouseId"];
                /** @description Its address, resolved. */
                location: components["schemas"]["Place"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_StoredZone: {
            items: ({
                exclude?: components["schemas"]["Area"][];
                include: components["schemas"]["Area"][];
            } & {
                id: components["schemas"]["ZoneId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_SupplyEvent: {
            items: (components["schemas"]["SupplyDetails"] & {
                /** @description The key's name and id, or `stockroute` for the service's own work. */
                actor: string;
                note?: components["schemas"]["Label"] | null;
                /** Format: date-time */
                occurred_at: string;
                reason: string;
                /**
                 * Format: date-time
                 * @description When it was recorded.
                 */
                time: string;
                warehouse: components["schemas"]["WarehouseId"];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Threshold: {
            items: {
                /** @description `stock.low` tells when `available` falls below this. 0 means never. */
                low_stock_threshold: components["schemas"]["Units"];
                sku: components["schemas"]["Sku"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_TimelineEntry: {
            items: {
                /**
                 * @description The very step: one of `step`'s values, or `imported`, `edited`, `moved`, `accepted`, `paused`, `resumed`, `served`,
                 *     `rescheduled`, `supply_lost`, `resupplied`, `ready` or `overdue`. Later releases may add others.
                 */
                action: string;
                /** @description The key's name and id, or `stockroute` for the service's own work. */
                actor: string;
                reason?: components["schemas"]["Label"] | null;
                /** @description As the step left it. */
                reservation: components["schemas"]["Reservation"];
                /** @description A step that the first release did not have is given as the nearest that it had. */
                step: components["schemas"]["EventKind"];
                /** Format: date-time */
                time: string;
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Transfer: {
            items: {
                /** Format: date */
                expected_on: string;
                from: components["schemas"]["WarehouseId"];
                id: components["schemas"]["InboundId"];
                /** @description In the order of their SKUs. */
                lines: components["schemas"]["TransferLine"][];
                status: components["schemas"]["TransferStatus"];
                to: components["schemas"]["WarehouseId"];
            }[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_Webhook: {
            items: (components["schemas"]["Standing"] & {
                content_type?: components["schemas"]["ContentType"];
                /** Format: uuid */
                id: string;
                /** @description Signs its deliveries. It is shown only when the webhook is made. */
                secret?: string | null;
                seller?: components["schemas"]["SellerId"] | null;
                types: components["schemas"]["WantedType"][];
                url: string;
                warehouses: components["schemas"]["WarehouseId"][];
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        Page_WorkItem: {
            items: (components["schemas"]["Shipment"] & {
                /** Format: date-time */
                created_at: string;
                destination: components["schemas"]["Place"];
                late?: boolean;
                /** Format: date */
                promised_by?: string | null;
                reference?: components["schemas"]["Label"] | null;
                reservation: components["schemas"]["ReservationId"];
                /** @description The shelf will lack some of its units once the older shipments have theirs. */
                short?: boolean;
                /**
                 * Format: int32
                 * @description The reservation's, for a step's `expected_version`.
                 */
                version: number;
            })[];
            next?: components["schemas"]["Cursor"] | null;
        };
        /** @enum {string} */
        PartitionCondition: "open" | "rebuilding" | "refused" | "unavailable";
        PartitionStatus: {
            /** Format: int64 */
            backlog_bytes?: number | null;
            /**
             * Format: int64
             * @description Journal entries that the ledger is not known to have. Null when Redis does not answer.
             */
            backlog_entries?: number | null;
            condition: components["schemas"]["PartitionCondition"];
            /** @description Why it takes no holds. */
            fault?: string | null;
            /** Format: int32 */
            number: number;
        };
        /** @description For `pause` and `resume`. */
        PauseRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /** @default null */
            reason?: components["schemas"]["Label"] | null;
        };
        /** @description A store that offers pickup. */
        PickupStore: {
            address: components["schemas"]["Address"];
            /** Format: double */
            distance_km: number;
            in_stock: boolean;
            name?: components["schemas"]["Label"] | null;
            /** @description Local to the store. Empty if it is open at all hours of its working days. */
            opening_hours: components["schemas"]["OpeningHours"][];
            /**
             * Format: date-time
             * @description When an order that is placed now can be collected. Null unless it is `in_stock`.
             */
            ready_by?: string | null;
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description How a warehouse hands orders over to customers. */
        PickupTerms: {
            /**
             * Format: int32
             * @description Days from then until it is overdue.
             */
            keep_days: number;
            /**
             * Format: double
             * @description Opening hours from taking an order to having it ready.
             */
            ready_in_hours: number;
        };
        /** @description A resolved and normalised address. */
        Place: {
            country: components["schemas"]["Country"];
            /** Format: double */
            lat: number;
            /** Format: double */
            lon: number;
            postal_code?: string | null;
            precision: components["schemas"]["Precision"];
            /** @description An ISO 3166-2 code without its country, as `CA`. */
            subdivision?: string | null;
        };
        /**
         * @description A set of shipments that fills an order: at most one from each warehouse's shelf, one for each thing that it waits for,
         *     and one for each store that it is collected at.
         */
        Plan: {
            /** Format: int64 */
            cost: number;
            destination: components["schemas"]["Place"];
            /**
             * Format: int64
             * @description No plan that is at least as good under the order's strategy costs less than this.
             */
            lower_bound: number;
            /** @description True only when it is proven that no plan is better under the order's strategy. */
            optimal: boolean;
            shipments: components["schemas"]["PlannedShipment"][];
            /**
             * Format: int64
             * @description `cost` without the cells' `unit_cost`.
             */
            shipping_cost: number;
            unfilled: components["schemas"]["PlannedLine"][];
        };
        PlanAnswer: components["schemas"]["Plan"] & {
            explanation?: components["schemas"]["Explanation"] | null;
            /** @description Left out if there are none. */
            warnings?: components["schemas"]["Warning"][];
        };
        /** @description An order to quote. */
        PlanRequest: {
            /** @description Fill as many units as possible, and list the rest in `unfilled`. */
            allow_partial?: boolean;
            channel?: components["schemas"]["ChannelId"] | null;
            /**
             * Format: date
             * @description Only warehouses that promise this date or an earlier one may ship.
             */
            deliver_by?: string | null;
            destination: components["schemas"]["Address"];
            exclude_warehouses?: components["schemas"]["WarehouseId"][];
            /** @description Say, for each line, which warehouses could ship it and why the others could not. */
            explain?: boolean;
            lines: components["schemas"]["OrderLine"][];
            /** Format: int32 */
            max_shipments?: number | null;
            /** @description The address is not complete yet: any warehouse that might reach it is eligible. */
            provisional?: boolean;
            reservation?: components["schemas"]["ReservationId"] | null;
            service?: components["schemas"]["Service"];
            strategy?: components["schemas"]["Strategy"];
            /**
             * Format: date
             * @description Supply that is expected by this day may be used where the shelves lack units.
             */
            wait_until?: string | null;
        };
        /** @description Some units of one of the order's lines. */
        PlannedLine: {
            /**
             * Format: int32
             * @description The index of the order's line.
             */
            line: number;
            /** Format: int32 */
            quantity: number;
            sku: components["schemas"]["Sku"];
        };
        /** @description Some units in a planned shipment: of one of the order's lines, or of one part of a line that is a kit. */
        PlannedPart: {
            kit?: components["schemas"]["Sku"] | null;
            /**
             * Format: int32
             * @description The index of the order's line.
             */
            line: number;
            /** Format: int32 */
            quantity: number;
            sku: components["schemas"]["Sku"];
        };
        PlannedShipment: {
            /** @description What its units wait for: an inbound's id, or `backorder`. Null if they are on the shelf. */
            awaits?: string | null;
            /**
             * Format: double
             * @description In `weight_unit`. Like that and `parcels`, it is null unless a rate card prices the shipment.
             */
            billable_weight?: number | null;
            carrier?: components["schemas"]["CarrierId"] | null;
            /** Format: int64 */
            cost: number;
            /**
             * Format: date
             * @description None when the rate has no `transit_days`.
             */
            delivers_by?: string | null;
            /** Format: double */
            distance_km: number;
            /**
             * Format: date
             * @description When they are expected at the warehouse.
             */
            expected_on?: string | null;
            lines: components["schemas"]["PlannedPart"][];
            /** Format: int64 */
            parcels?: number | null;
            /** @description The customer collects it. Both of its dates are then the day of `ready_by`. */
            pickup?: boolean;
            /** Format: date-time */
            ready_by?: string | null;
            service: components["schemas"]["Service"];
            /** Format: int64 */
            shipping_cost: number;
            /**
             * Format: date
             * @description The day it leaves, in the warehouse's time zone.
             */
            ships_on: string;
            /** Format: int32 */
            transit_days?: number | null;
            warehouse: components["schemas"]["WarehouseId"];
            weight_unit?: components["schemas"]["WeightUnit"] | null;
        };
        /**
         * @description Where a place's point came from, coarsest first.
         * @enum {string}
         */
        Precision: "country" | "subdivision" | "postal_prefix" | "postal_code" | "coordinates";
        /** @description A refusal, as RFC 9457 `application/problem+json`. */
        Problem: {
            /** @description With `count_conflict`: the current levels. */
            cells?: components["schemas"]["Cell"][] | null;
            code: components["schemas"]["Code"];
            /** @description With `no_plan`: the field that leaves no plan. */
            constraint?: string | null;
            /** @description What to change. */
            detail: string;
            explanation?: components["schemas"]["Explanation"] | null;
            reservation?: components["schemas"]["Reservation"] | null;
            /** @description With `insufficient_stock`. */
            shortages?: components["schemas"]["Shortage"][] | null;
            /** Format: int32 */
            status: number;
            title: string;
            type: string;
        };
        /** @description What routing knows of a SKU. A SKU with no record has no weight and no tags. */
        Product: {
            /** @description With these it is a kit. It then has no stock of its own, and ships as these parts, with their weights and tags. */
            components?: components["schemas"]["Component"][];
            customer_limit?: components["schemas"]["Quantity"] | null;
            /** Format: double */
            height_cm?: number | null;
            /**
             * Format: double
             * @description As it is packed. The three sides are given together, or not at all.
             */
            length_cm?: number | null;
            seller?: components["schemas"]["SellerId"] | null;
            sku: components["schemas"]["Sku"];
            tags?: components["schemas"]["Tag"][];
            /** @description An untracked product, such as a gift card, is always available and is in no shipment. */
            tracked?: boolean;
            /** Format: double */
            weight_kg?: number;
            /** Format: double */
            width_cm?: number | null;
        };
        Products: {
            products: components["schemas"]["Product"][];
        };
        /** @description What an order for one SKU would get by one service. */
        Promise: {
            /**
             * Format: date
             * @description The earliest. Null if it needs a rate that has no `transit_days`.
             */
            delivers_by?: string | null;
            /**
             * Format: date-time
             * @description An order that is placed before this, with `delivers_by` as its `deliver_by`, succeeds while stock and the
             *     warehouses' daily capacity last.
             */
            order_by: string;
            service: components["schemas"]["Service"];
            /**
             * Format: date
             * @description When its last shipment leaves, if it is placed now.
             */
            ships_on: string;
            sku: components["schemas"]["Sku"];
        };
        Quantity: number;
        QuotaUse: {
            /** Format: int64 */
            limit: number;
            /** Format: int64 */
            used: number;
        };
        /** @description What one service can do for a cart: a plan, or the reason that there is none. */
        Quote: {
            /**
             * Format: date
             * @description When the last shipment arrives, if every one has a date.
             */
            delivers_by?: string | null;
            plan?: components["schemas"]["PlanAnswer"] | null;
            refusal?: components["schemas"]["Problem"] | null;
            service: components["schemas"]["Service"];
        };
        /** @description Where a warehouse ships by one service, and at what cost. */
        Rate: {
            /** @default null */
            card?: components["schemas"]["CardId"] | null;
            /** @default null */
            card_zone?: components["schemas"]["CardZone"] | null;
            /** @default null */
            carrier?: components["schemas"]["CarrierId"] | null;
            /** @default null */
            chart?: components["schemas"]["ChartId"] | null;
            /** @default null */
            chart_service?: components["schemas"]["Label"] | null;
            /** @default [] */
            excluded_tags?: components["schemas"]["Tag"][];
            /**
             * Format: double
             * @default null
             */
            max_km?: number | null;
            /**
             * Format: double
             * @default 0
             */
            per_kg?: number;
            /**
             * Format: double
             * @default 0
             */
            per_km?: number;
            /** @default 0 */
            per_shipment?: components["schemas"]["Money"];
            /** @default 0 */
            per_unit?: components["schemas"]["Money"];
            /**
             * Format: double
             * @default 0
             */
            per_unit_km?: number;
            /** @default standard */
            service?: components["schemas"]["Service"];
            /**
             * Format: int32
             * @default null
             */
            transit_days?: number | null;
            /** @default null */
            zone?: components["schemas"]["ZoneRef"] | null;
        };
        /** @description A carrier's prices for a parcel, by weight and zone. */
        RateCard: {
            /** @description The most that a parcel may weigh at each price, rising. The last is the heaviest parcel. */
            breaks: number[];
            /**
             * Format: double
             * @description Cubic centimetres a kilogram, or cubic inches a pound. With none, size does not count.
             */
            dim_divisor?: number | null;
            /** @description For each zone, a price for each break. They never fall. */
            prices: {
                [key: string]: components["schemas"]["Money"][];
            };
            unit: components["schemas"]["WeightUnit"];
        };
        /**
         * @description How much of a region can be shipped to.
         * @enum {string}
         */
        Reach: "all" | "part" | "none";
        ReadyRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /**
             * Format: date-time
             * @description When it was ready, if that was earlier.
             * @default null
             */
            occurred_at?: string | null;
        };
        ReceiveRequest: {
            /**
             * @description With none, all that is outstanding.
             * @default null
             */
            lines?: components["schemas"]["SupplyLine"][] | null;
            /** @default null */
            note?: components["schemas"]["Label"] | null;
            /**
             * Format: date-time
             * @default null
             */
            occurred_at?: string | null;
            /**
             * @description Only sellable units serve the orders that wait.
             * @default sellable
             */
            state?: components["schemas"]["StockState"];
        };
        RejectRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /**
             * @description Send the units so that they arrive by `promised_by` even at a higher cost, or failing that, soonest.
             * @default false
             */
            keep_promise?: boolean;
            /**
             * @description With none, all that is unshipped.
             * @default null
             */
            lines?: components["schemas"]["LinePick"][] | null;
            /** @default null */
            otherwise?: components["schemas"]["Otherwise"] | null;
            /**
             * @description Write the units off, so that they are not sold again.
             * @default false
             */
            out_of_stock?: boolean;
            /** @default null */
            reason?: components["schemas"]["Label"] | null;
            /**
             * @description Write the units off, and with them all of these SKUs that the warehouse has not promised to others.
             * @default false
             */
            shelf_empty?: boolean;
            /**
             * @description Let units go even if their line is pinned to this warehouse.
             * @default false
             */
            unpin?: boolean;
        };
        /** @description Units that were taken from a warehouse, and sent another way or cancelled. */
        Rejection: {
            lines: components["schemas"]["PlannedLine"][];
            reason?: components["schemas"]["Label"] | null;
            /** Format: uuid */
            shipment: string;
            warehouse: components["schemas"]["WarehouseId"];
        };
        ReleaseRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
        };
        ReplayRequest: {
            /** @description An event's `id`, a page's `next`, `start`, or `now` to skip all that is waiting. */
            after: string;
        };
        RerouteReport: {
            moved: components["schemas"]["Rerouted"][];
            /** @description What had nowhere to go, and is as it was. */
            stuck: components["schemas"]["Rerouted"][];
        };
        RerouteRequest: {
            /**
             * @description Take units even from a shipment that its warehouse has accepted.
             * @default false
             */
            force?: boolean;
            /**
             * @description Send the units so that they arrive by `promised_by` even at a higher cost, or failing that, soonest.
             * @default false
             */
            keep_promise?: boolean;
            /** @default null */
            reason?: components["schemas"]["Label"] | null;
            /**
             * @description With none, every SKU.
             * @default []
             */
            skus?: components["schemas"]["Sku"][];
            /**
             * @description Let units go even if their line is pinned to this warehouse.
             * @default false
             */
            unpin?: boolean;
        };
        Rerouted: {
            lines: components["schemas"]["PlannedLine"][];
            refusal?: components["schemas"]["Problem"] | null;
            reservation: components["schemas"]["ReservationId"];
            /** Format: uuid */
            shipment: string;
        };
        /** @description A plan that is held or sold. A seller or a warehouse sees only its own shipments in it. */
        Reservation: {
            allow_partial?: boolean;
            channel?: components["schemas"]["ChannelId"] | null;
            /** Format: int64 */
            cost: number;
            /** Format: date-time */
            created_at: string;
            customer?: components["schemas"]["Label"] | null;
            /** Format: date */
            deliver_by?: string | null;
            destination: components["schemas"]["Place"];
            /** @description It shows what an edit would do. `version` is still that of the order as it is. */
            dry_run?: boolean;
            exclude_warehouses?: components["schemas"]["WarehouseId"][];
            /**
             * Format: date-time
             * @description Null once it is sold.
             */
            expires_at?: string | null;
            explanation?: components["schemas"]["Explanation"] | null;
            id: components["schemas"]["ReservationId"];
            keep_promise?: boolean;
            /** @description It will miss `promised_by`, or has. */
            late?: boolean;
            lines: components["schemas"]["OrderedLine"][];
            /** Format: int64 */
            lower_bound: number;
            /** Format: int32 */
            max_shipments?: number | null;
            optimal: boolean;
            pause_reason?: components["schemas"]["Label"] | null;
            paused?: boolean;
            /**
             * Format: date
             * @description The last `delivers_by` when it was sold or last edited. Null for a hold, and if a shipment had no date.
             */
            promised_by?: string | null;
            provisional: boolean;
            reference?: components["schemas"]["Label"] | null;
            rejections: components["schemas"]["Rejection"][];
            replaces?: components["schemas"]["ReservationId"] | null;
            /** @description The newest 100. */
            returns?: components["schemas"]["Return"][];
            service: components["schemas"]["Service"];
            shipments: components["schemas"]["Shipment"][];
            /** Format: int64 */
            shipping_cost: number;
            status: components["schemas"]["Status"];
            strategy: components["schemas"]["Strategy"];
            unfilled: components["schemas"]["PlannedLine"][];
            /** Format: int32 */
            version: number;
            /** Format: date */
            wait_until?: string | null;
            /** @description Left out if there are none. */
            warnings?: components["schemas"]["Warning"][];
            /** @description The newest 100. */
            withdrawals?: components["schemas"]["Withdrawal"][];
        };
        /**
         * Format: uuid
         * @description A version 7 UUID, so ids sort by age, whose 12 bits after the version are its home bucket.
         */
        ReservationId: string;
        /** @description An order to hold or to sell. */
        ReservationRequest: {
            /** @description Fill as many units as possible, and list the rest in `unfilled`. */
            allow_partial?: boolean;
            channel?: components["schemas"]["ChannelId"] | null;
            /** @description Sell in one step. */
            confirm?: boolean;
            customer?: components["schemas"]["Label"] | null;
            /**
             * Format: date
             * @description Only warehouses that promise this date or an earlier one may ship.
             */
            deliver_by?: string | null;
            destination: components["schemas"]["Address"];
            exclude_warehouses?: components["schemas"]["WarehouseId"][];
            /** @description Say, for each line, which warehouses could ship it and why the others could not. */
            explain?: boolean;
            /** @description Send rejected units so that they arrive by `promised_by` even at a higher cost, or failing that, soonest. */
            keep_promise?: boolean;
            lines: components["schemas"]["OrderLine"][];
            /** Format: int32 */
            max_shipments?: number | null;
            /** @description The address is not complete yet: any warehouse that might reach it is eligible. */
            provisional?: boolean;
            reference?: components["schemas"]["Label"] | null;
            replaces?: components["schemas"]["ReservationId"] | null;
            service?: components["schemas"]["Service"];
            strategy?: components["schemas"]["Strategy"];
            /**
             * Format: int32
             * @description How long the hold lasts. The default is 900.
             */
            ttl_seconds?: number | null;
            /**
             * Format: date
             * @description Supply that is expected by this day may be used where the shelves lack units.
             */
            wait_until?: string | null;
        };
        /** @description What came back of one shipment at one time. */
        Return: {
            lines: components["schemas"]["PlannedLine"][];
            /** Format: date-time */
            occurred_at: string;
            reason?: components["schemas"]["Label"] | null;
            restocked_in?: components["schemas"]["WarehouseId"] | null;
            /** Format: uuid */
            shipment: string;
            state?: components["schemas"]["StockState"];
        };
        ReturnRequest: {
            /** Format: int32 */
            expected_version?: number | null;
            lines: components["schemas"]["LinePick"][];
            /** Format: date-time */
            occurred_at?: string | null;
            reason?: components["schemas"]["Label"] | null;
            /** @description The default is true. */
            restock?: boolean | null;
            /** @description The state in which the units are restocked. */
            state?: components["schemas"]["StockState"];
            warehouse?: components["schemas"]["WarehouseId"] | null;
        };
        /** @enum {string} */
        Role: "admin" | "checkout" | "seller" | "warehouse" | "logistics" | "storefront";
        RowNote: {
            reason: string;
            /**
             * Format: int32
             * @description The line number, as an editor or a spreadsheet shows it.
             */
            row: number;
        };
        RowSku: {
            /** Format: int32 */
            row: number;
            sku: components["schemas"]["Sku"];
        };
        RuledOut: {
            /** @description The very cause, where `reason` is only the nearest to it. */
            detail?: string | null;
            /** Format: double */
            distance_km: number;
            reason: components["schemas"]["Obstacle"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description A seller exists from its first key, warehouse or product record. */
        Seller: {
            id: components["schemas"]["SellerId"];
            /** @description By name: `warehouses`, `warehouse_bytes`, `rates`, `services`, `cells`, `products` and `product_bytes`. */
            quotas: {
                [key: string]: components["schemas"]["QuotaUse"];
            };
            /** @description Its keys are refused, and its stock is off sale. */
            suspended: boolean;
        };
        /** @description What is left out stays as it is. */
        SellerEdit: {
            /** @description New limits, by name. Null goes back to the default. */
            quotas?: {
                [key: string]: number | null;
            };
            suspended?: boolean | null;
        };
        /** @description A seller's id: 1 to 64 of `A-Za-z0-9._-`. */
        SellerId: string;
        /** @description A shipping service, such as `standard` or `express`: 1 to 64 of `A-Za-z0-9._-`. */
        Service: string;
        ShipRequest: {
            /**
             * Format: int32
             * @default null
             */
            expected_version?: number | null;
            /**
             * @description With none, all that is unshipped.
             * @default null
             */
            lines?: components["schemas"]["LinePick"][] | null;
            /**
             * Format: date-time
             * @default null
             */
            occurred_at?: string | null;
            /** @default null */
            tracking?: components["schemas"]["Label"] | null;
        };
        Shipment: {
            /**
             * Format: date-time
             * @description When its warehouse began to pick it.
             */
            accepted_at?: string | null;
            /** @description What its units wait for: an inbound's id, or `backorder`. Null once they are on the shelf. */
            awaits?: string | null;
            /**
             * Format: double
             * @description In `weight_unit`. Like that and `parcels`, it is null unless a rate card prices the shipment.
             */
            billable_weight?: number | null;
            carrier?: components["schemas"]["CarrierId"] | null;
            /**
             * Format: date-time
             * @description `keep_days` after `ready_at`.
             */
            collect_by?: string | null;
            /** Format: int64 */
            cost: number;
            /** Format: date */
            delivers_by?: string | null;
            /** Format: double */
            distance_km: number;
            /**
             * Format: date
             * @description When they are expected at the warehouse.
             */
            expected_on?: string | null;
            /** Format: uuid */
            id: string;
            lines: components["schemas"]["ShipmentLine"][];
            /** @description It is past `collect_by`, and still lies in the store. */
            overdue?: boolean;
            /** Format: int64 */
            parcels?: number | null;
            /** @description The customer collects it. Both of its dates are then the day of `ready_by`. */
            pickup?: boolean;
            /** Format: date-time */
            ready_at?: string | null;
            /** Format: date-time */
            ready_by?: string | null;
            service: components["schemas"]["Service"];
            /** Format: int64 */
            shipping_cost: number;
            /** Format: date */
            ships_on: string;
            status: components["schemas"]["ShipmentStatus"];
            /** @description Some of them will not come, and no other way to send them has been found. */
            supply_lost?: boolean;
            tracking: components["schemas"]["Label"][];
            /** Format: int32 */
            transit_days?: number | null;
            warehouse: components["schemas"]["WarehouseId"];
            weight_unit?: components["schemas"]["WeightUnit"] | null;
        };
        /** @description Units in a shipment, and what became of them. A kit has one for each of its parts. */
        ShipmentLine: {
            /** Format: int32 */
            cancelled: number;
            kit?: components["schemas"]["Sku"] | null;
            /**
             * Format: int32
             * @description The index of the order's line.
             */
            line: number;
            /** Format: int32 */
            quantity: number;
            /** Format: int32 */
            returned: number;
            seller?: string | null;
            /** Format: int32 */
            shipped: number;
            sku: components["schemas"]["Sku"];
        };
        /** @enum {string} */
        ShipmentStatus: "held" | "confirmed" | "shipped" | "cancelled";
        ShortCell: {
            /**
             * Format: int32
             * @description The units that are held or committed, and not there.
             */
            short: number;
            sku: components["schemas"]["Sku"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description A SKU of which there is too little. */
        Shortage: {
            /** Format: int64 */
            available: number;
            /** Format: int64 */
            requested: number;
            sku: components["schemas"]["Sku"];
        };
        ShortageFigures: {
            /**
             * Format: int64
             * @description How many of those could not be sent.
             */
            missing_units: number;
            /**
             * Format: int64
             * @description How often an order lacked it.
             */
            refusals: number;
            /**
             * Format: int64
             * @description What those orders asked for.
             */
            units: number;
        };
        ShortageItem: components["schemas"]["ShortageFigures"] & {
            /** @description As the orders' lines named it. */
            seller?: string | null;
            sku: components["schemas"]["Sku"];
        };
        /** @description The SKUs for which orders were refused, the most units first. */
        ShortagesReport: {
            items: components["schemas"]["ShortageItem"][];
            next?: components["schemas"]["Cursor"] | null;
            totals: components["schemas"]["ShortageFigures"];
        };
        /** @description A place that events are delivered to, and how far it has come. */
        Sink: components["schemas"]["Standing"] & {
            /** @description `kafka`, `search`, or a webhook's id. */
            id: string;
            /** @description `kafka`, `search` or `webhook`. */
            kind: string;
        };
        /** @description A product's code: 1 to 128 characters, trimmed, NFC, case-sensitive and never a number. */
        Sku: string;
        SpreadCell: {
            /** @description The shards that have been lent units. */
            allowances: components["schemas"]["Allowance"][];
            /** Format: int32 */
            shards: number;
            sku: components["schemas"]["Sku"];
            warehouse: components["schemas"]["WarehouseId"];
        };
        SpreadRequest: {
            /**
             * Format: int32
             * @description From 1 to 256. The default is one for each partition, which lets every hold stay within one.
             */
            shards?: number | null;
        };
        Standing: {
            /** @description Everything up to here has been delivered. */
            cursor: string;
            enabled: boolean;
            failure?: components["schemas"]["Failure"] | null;
            /**
             * Format: int64
             * @description How many of the ledger's changes lie past the cursor, whether or not they are for this sink.
             */
            lag: number;
        };
        /** @description Units that change their state. */
        StateChange: {
            /** @description Take units off the shelf even if they are held or committed. */
            force?: boolean;
            from: components["schemas"]["StockState"];
            lines: components["schemas"]["SupplyLine"][];
            note?: components["schemas"]["Label"] | null;
            reason?: components["schemas"]["Label"] | null;
            to: components["schemas"]["StockState"];
        };
        /** @enum {string} */
        Status: "held" | "confirmed" | "fulfilled" | "released" | "expired" | "cancelled";
        /** @description The answer of `GET /v1/status`. */
        StatusReport: components["schemas"]["SystemStatus"] & {
            /** @description All that is wrong on the node that answers, as `/readyz` names it. */
            faults?: string[];
            tables?: components["schemas"]["TablesStatus"];
        };
        StockEvent: components["schemas"]["Movement"] & {
            /**
             * Format: int32
             * @description The cell's at the time, if it had one.
             */
            low_stock_threshold?: number | null;
        };
        /**
         * @description Whether units in a warehouse can be sold, or why not.
         * @enum {string}
         */
        StockState: "sellable" | "damaged" | "quality_control" | "set_aside";
        StoredCard: {
            /** @description The most that a parcel may weigh at each price, rising. The last is the heaviest parcel. */
            breaks: number[];
            /**
             * Format: double
             * @description Cubic centimetres a kilogram, or cubic inches a pound. With none, size does not count.
             */
            dim_divisor?: number | null;
            /** @description For each zone, a price for each break. They never fall. */
            prices: {
                [key: string]: components["schemas"]["Money"][];
            };
            unit: components["schemas"]["WeightUnit"];
        } & {
            id: components["schemas"]["CardId"];
        };
        StoredCarrier: {
            /**
             * @description With none, every day.
             * @default null
             */
            collection_days?: components["schemas"]["Weekday"][] | null;
            /** @default null */
            cutoff_time?: components["schemas"]["LocalTime"] | null;
            /**
             * @description The cut-off on the weekdays where it differs.
             * @default {}
             * @example {
             *       "saturday": "11:00"
             *     }
             */
            cutoff_times?: {
                [key: string]: components["schemas"]["LocalTime"];
            };
            /**
             * @description The days that count as days in transit. With none, every day.
             * @default null
             */
            delivery_days?: components["schemas"]["Weekday"][] | null;
            /**
             * @description Dates on which it neither collects nor delivers.
             * @default []
             * @example [
             *       "2027-12-25"
             *     ]
             */
            holidays?: string[];
            /** @default null */
            name?: components["schemas"]["Label"] | null;
        } & {
            id: components["schemas"]["CarrierId"];
        };
        StoredChannel: {
            /** @default null */
            name?: components["schemas"]["Label"] | null;
            /**
             * @description Those that its orders may take from. With none, all.
             * @default []
             */
            warehouses?: components["schemas"]["WarehouseId"][] | null;
        } & {
            id: components["schemas"]["ChannelId"];
        };
        StoredChart: {
            /** @description Of the destinations. */
            country: components["schemas"]["Country"];
            /** @description They may not overlap, but one of longer prefixes may lie within another, as an exception to it. */
            rows: components["schemas"]["ChartRow"][];
            /** @description The carrier's services, each of which has a zone in every row. */
            services: components["schemas"]["Label"][];
        } & {
            id: components["schemas"]["ChartId"];
        };
        StoredWarehouse: {
            active?: boolean;
            address: components["schemas"]["Address"];
            /**
             * @description An order placed at or after this local time counts as the next working day's. With none, midnight.
             * @example 14:00
             */
            cutoff_time?: string | null;
            /**
             * Format: int32
             * @description The most shipments that leave on one day. A full day moves the promise to the next.
             */
            daily_capacity?: number | null;
            /**
             * Format: int32
             * @description Working days from taking an order to shipping it. With none, it ships the same day.
             */
            handling_days?: number | null;
            /**
             * @description Dates that are not working days.
             * @example [
             *       "2027-12-25"
             *     ]
             */
            holidays?: string[];
            name?: components["schemas"]["Label"] | null;
            /** @description When pickups are made ready and handed over. With none, at all hours of its working days. */
            opening_hours?: components["schemas"]["OpeningHours"][];
            pickup?: components["schemas"]["PickupTerms"] | null;
            /**
             * Format: int32
             * @description Lower numbers ship first under the `priority` strategy.
             */
            priority?: number;
            /**
             * @description An order ships by the first rate of a carrier that fits it. With no list, a warehouse of the platform's ships
             *     `standard` anywhere at no cost.
             */
            rates?: components["schemas"]["Rate"][] | null;
            seller?: components["schemas"]["SellerId"] | null;
            time_zone?: components["schemas"]["Label"] | null;
            /**
             * @description The days on which it handles orders, and on which its parcels travel unless their carrier has days of its own.
             *     With none, every day.
             */
            working_days?: components["schemas"]["Weekday"][] | null;
        } & {
            id: components["schemas"]["WarehouseId"];
            /** @description Its address, resolved. */
            location: components["schemas"]["Place"];
            /** @description Left out if there are none. */
            warnings?: components["schemas"]["Warning"][];
        };
        StoredZone: {
            exclude?: components["schemas"]["Area"][];
            include: components["schemas"]["Area"][];
        } & {
            id: components["schemas"]["ZoneId"];
            /** @description Left out if there are none. */
            warnings?: components["schemas"]["Warning"][];
        };
        /**
         * @description What a plan minimises.
         * @enum {string}
         */
        Strategy: "cheapest" | "fewest_shipments" | "fastest" | "nearest" | "priority";
        /** @description What one warehouse has of a SKU for a region. */
        Supply: {
            /** Format: int32 */
            available: number;
            in_region: boolean;
            reach: components["schemas"]["Reach"];
            /**
             * Format: int32
             * @description The longest among the places of the region that it ships the SKU to. Null if that is not known.
             */
            transit_days?: number | null;
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description Which of these an event has depends on its type. */
        SupplyDetails: {
            /** Format: int64 */
            change?: number | null;
            channel?: components["schemas"]["ChannelId"] | null;
            closed?: boolean | null;
            /** Format: date */
            expected_on?: string | null;
            from?: components["schemas"]["WarehouseId"] | null;
            inbound?: components["schemas"]["InboundId"] | null;
            limit?: components["schemas"]["AllocationLimit"] | null;
            /** Format: int32 */
            on_hand?: number | null;
            /** Format: int32 */
            quantity?: number | null;
            /** Format: int32 */
            received?: number | null;
            sku?: components["schemas"]["Sku"] | null;
            state?: components["schemas"]["StockState"] | null;
            to?: components["schemas"]["WarehouseId"] | null;
            transfer?: components["schemas"]["InboundId"] | null;
            /**
             * Format: int64
             * @description Of a receipt: these came, which made `received` of the line's `quantity`.
             */
            units?: number | null;
            /** Format: int32 */
            version?: number | null;
        };
        /** @description One change to something other than a sellable shelf. */
        SupplyEvent: components["schemas"]["SupplyDetails"] & {
            /** @description The key's name and id, or `stockroute` for the service's own work. */
            actor: string;
            note?: components["schemas"]["Label"] | null;
            /** Format: date-time */
            occurred_at: string;
            reason: string;
            /**
             * Format: date-time
             * @description When it was recorded.
             */
            time: string;
            warehouse: components["schemas"]["WarehouseId"];
        };
        SupplyLine: {
            quantity: components["schemas"]["Quantity"];
            sku: components["schemas"]["Sku"];
        };
        /** @description The installation, as the node that answers sees it. */
        SystemStatus: {
            /** Format: uuid */
            installation: string;
            ledger: components["schemas"]["LedgerStatus"];
            /**
             * Format: int64
             * @description The `backlog_bytes` at which a partition refuses holds.
             */
            max_backlog_bytes: number;
            partitions: components["schemas"]["PartitionStatus"][];
            /** Format: date-time */
            time: string;
            /** @description The node's version. */
            version: string;
        };
        /**
         * @description What an import did, or as a dry run would do.
         * @enum {string}
         */
        TableOutcome: "created" | "changed" | "unchanged";
        /**
         * @description How far the ledger's tables, which searches, history and events come from, are behind its log. Whatever is in the log
         *     is durable. The figures are null when the database does not answer.
         */
        TablesStatus: {
            /** @description Set while the tables cannot be written, or are over ten seconds behind. */
            fault?: string | null;
            /** Format: int64 */
            lag_bytes?: number | null;
            /** Format: int64 */
            lag_entries?: number | null;
            /**
             * Format: double
             * @description The age of the oldest change that the tables lack.
             */
            lag_seconds?: number | null;
        };
        /** @description A product's trait that a rate may exclude, such as `hazmat`: 1 to 64 characters. */
        Tag: string;
        Threshold: {
            /** @description `stock.low` tells when `available` falls below this. 0 means never. */
            low_stock_threshold: components["schemas"]["Units"];
            sku: components["schemas"]["Sku"];
        };
        Thresholds: {
            lines: components["schemas"]["Threshold"][];
        };
        /** @description One step in a reservation's life. */
        TimelineEntry: {
            /**
             * @description The very step: one of `step`'s values, or `imported`, `edited`, `moved`, `accepted`, `paused`, `resumed`, `served`,
             *     `rescheduled`, `supply_lost`, `resupplied`, `ready` or `overdue`. Later releases may add others.
             */
            action: string;
            /** @description The key's name and id, or `stockroute` for the service's own work. */
            actor: string;
            reason?: components["schemas"]["Label"] | null;
            /** @description As the step left it. */
            reservation: components["schemas"]["Reservation"];
            /** @description A step that the first release did not have is given as the nearest that it had. */
            step: components["schemas"]["EventKind"];
            /** Format: date-time */
            time: string;
        };
        /** @description A SKU's units, net of holds, sales and safety stock. */
        Totals: {
            /**
             * Format: int64
             * @description In warehouses that ship it to all of the region.
             */
            deliverable: number;
            /**
             * Format: int64
             * @description In warehouses located in the region.
             */
            in_region: number;
            /**
             * Format: int64
             * @description What the worst-served place in the region can get, from all warehouses together.
             */
            min_deliverable: number;
            /**
             * Format: int64
             * @description In warehouses that ship it to only part of the region.
             */
            partly_deliverable: number;
            /** @description An untracked product is always available: its deliverable units are the most that one line may ask for. */
            tracked: boolean;
            /**
             * Format: int32
             * @description Every place that can get the SKU has a warehouse this many days away, or fewer. Null if that is not known.
             */
            transit_days?: number | null;
        };
        /** @description Units that one warehouse sends to another. There it is an inbound with the same id. */
        Transfer: {
            /** Format: date */
            expected_on: string;
            from: components["schemas"]["WarehouseId"];
            id: components["schemas"]["InboundId"];
            /** @description In the order of their SKUs. */
            lines: components["schemas"]["TransferLine"][];
            status: components["schemas"]["TransferStatus"];
            to: components["schemas"]["WarehouseId"];
        };
        /** @description `quantity` is `unsent`, `cancelled` and `shipped` together. */
        TransferLine: {
            /** Format: int32 */
            cancelled: number;
            /** Format: int32 */
            in_transit: number;
            /** Format: int32 */
            lost: number;
            /** Format: int32 */
            quantity: number;
            /** Format: int32 */
            received: number;
            /** Format: int32 */
            shipped: number;
            sku: components["schemas"]["Sku"];
            /** Format: int32 */
            unsent: number;
        };
        TransferRequest: {
            /** Format: date */
            expected_on: string;
            from: components["schemas"]["WarehouseId"];
            lines: components["schemas"]["SupplyLine"][];
            note?: components["schemas"]["Label"] | null;
            /** @description Another warehouse of the same owner. */
            to: components["schemas"]["WarehouseId"];
        };
        TransferShipRequest: {
            /**
             * @description With none, all that is unsent.
             * @default null
             */
            lines?: components["schemas"]["SupplyLine"][] | null;
            /** @default null */
            note?: components["schemas"]["Label"] | null;
            /**
             * Format: date-time
             * @default null
             */
            occurred_at?: string | null;
        };
        /** @enum {string} */
        TransferStatus: "open" | "in_transit" | "received" | "closed" | "cancelled";
        Units: number;
        UsedColumn: {
            /**
             * @description `sku`, `warehouse`, `quantity`, `deduction`, `condition`, `as_of`, `safety_stock` or `unit_cost`. In an order
             *     file, the column's usual name.
             */
            read_as: string;
            title: string;
        };
        /** @description What a reader asks for. */
        WantedType: components["schemas"]["AnyEventType"] | components["schemas"]["EveryEventType"];
        /** @description A place that holds stock and ships it. */
        Warehouse: {
            active?: boolean;
            address: components["schemas"]["Address"];
            /**
             * @description An order placed at or after this local time counts as the next working day's. With none, midnight.
             * @example 14:00
             */
            cutoff_time?: string | null;
            /**
             * Format: int32
             * @description The most shipments that leave on one day. A full day moves the promise to the next.
             */
            daily_capacity?: number | null;
            /**
             * Format: int32
             * @description Working days from taking an order to shipping it. With none, it ships the same day.
             */
            handling_days?: number | null;
            /**
             * @description Dates that are not working days.
             * @example [
             *       "2027-12-25"
             *     ]
             */
            holidays?: string[];
            name?: components["schemas"]["Label"] | null;
            /** @description When pickups are made ready and handed over. With none, at all hours of its working days. */
            opening_hours?: components["schemas"]["OpeningHours"][];
            pickup?: components["schemas"]["PickupTerms"] | null;
            /**
             * Format: int32
             * @description Lower numbers ship first under the `priority` strategy.
             */
            priority?: number;
            /**
             * @description An order ships by the first rate of a carrier that fits it. With no list, a warehouse of the platform's ships
             *     `standard` anywhere at no cost.
             */
            rates?: components["schemas"]["Rate"][] | null;
            seller?: components["schemas"]["SellerId"] | null;
            time_zone?: components["schemas"]["Label"] | null;
            /**
             * @description The days on which it handles orders, and on which its parcels travel unless their carrier has days of its own.
             *     With none, every day.
             */
            working_days?: components["schemas"]["Weekday"][] | null;
        };
        /** @description A warehouse's id: 1 to 64 of `A-Za-z0-9._-`. */
        WarehouseId: string;
        Warning: {
            /**
             * @description `unknown_subdivision`, `subdivision_conflict`, `unknown_postal_code`, `distant_coordinates`, `doubtful_postal_rule` or
             *     `unknown_carrier`. Later releases may add others.
             */
            code: string;
            detail: string;
            /** @description The path of what it is about, such as `destination.subdivision`. */
            field: string;
        };
        Webhook: components["schemas"]["Standing"] & {
            content_type?: components["schemas"]["ContentType"];
            /** Format: uuid */
            id: string;
            /** @description Signs its deliveries. It is shown only when the webhook is made. */
            secret?: string | null;
            seller?: components["schemas"]["SellerId"] | null;
            types: components["schemas"]["WantedType"][];
            url: string;
            warehouses: components["schemas"]["WarehouseId"][];
        };
        /** @description What is left out stays as it is. Any change ends the wait for a retry. */
        WebhookChange: {
            content_type?: components["schemas"]["ContentType"] | null;
            enabled?: boolean | null;
            types?: components["schemas"]["WantedType"][] | null;
            url?: string | null;
            warehouses?: components["schemas"]["WarehouseId"][] | null;
        };
        WebhookRequest: {
            /** @description Where it begins. The default is `now`. */
            after?: string | null;
            content_type?: components["schemas"]["ContentType"];
            seller?: components["schemas"]["SellerId"] | null;
            /** @description With none, every type, but the newer ones as the nearest older one. */
            types?: components["schemas"]["WantedType"][];
            url: string;
            /** @description With none, every warehouse that its owner may see. */
            warehouses?: components["schemas"]["WarehouseId"][];
        };
        /**
         * @description A day of the week, written in full or as its first three letters.
         * @enum {string}
         */
        Weekday: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
        /**
         * @description What a rate card weighs in.
         * @enum {string}
         */
        WeightUnit: "kg" | "lb";
        /** @description A shipment from which an edit or a move took all that it had still to send. */
        Withdrawal: {
            /** Format: uuid */
            shipment: string;
            warehouse: components["schemas"]["WarehouseId"];
        };
        /** @description A shipment on a warehouse's work list. */
        WorkItem: components["schemas"]["Shipment"] & {
            /** Format: date-time */
            created_at: string;
            destination: components["schemas"]["Place"];
            late?: boolean;
            /** Format: date */
            promised_by?: string | null;
            reference?: components["schemas"]["Label"] | null;
            reservation: components["schemas"]["ReservationId"];
            /** @description The shelf will lack some of its units once the older shipments have theirs. */
            short?: boolean;
            /**
             * Format: int32
             * @description The reservation's, for a step's `expected_version`.
             */
            version: number;
        };
        /** @description Which of a card's zones each destination is in, as seen from one origin. */
        ZoneChart: {
            /** @description Of the destinations. */
            country: components["schemas"]["Country"];
            /** @description They may not overlap, but one of longer prefixes may lie within another, as an exception to it. */
            rows: components["schemas"]["ChartRow"][];
            /** @description The carrier's services, each of which has a zone in every row. */
            services: components["schemas"]["Label"][];
        };
        /** @description A zone's id: 1 to 64 of `A-Za-z0-9._-`. */
        ZoneId: string;
        /** @description A zone's id, or a zone written in place. */
        ZoneRef: components["schemas"]["ZoneId"] | components["schemas"]["ZoneSpec"];
        /** @description The places that are in an area of `include` and in no area of `exclude`. */
        ZoneSpec: {
            exclude?: components["schemas"]["Area"][];
            include: components["schemas"]["Area"][];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    live: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/openmetrics-text": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    openapi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, never>;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ready: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_availability: {
        parameters: {
            query?: {
                /** @description At most 1,000. With none, every SKU that the seller's active warehouses have a cell for, and every kit. */
                sku?: components["schemas"]["Sku"][];
                country?: string;
                subdivision?: string;
                postal_code?: string;
                zone?: components["schemas"]["ZoneId"];
                /** @description With none, `standard`. */
                service?: components["schemas"]["Service"];
                /** @description A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller. */
                seller?: string;
                /** @description Count the supply that is expected by this day too. */
                wait_until?: string;
                /** @description As that channel's orders see it. With none, as the key's channel's do, or those of no channel. */
                channel?: components["schemas"]["ChannelId"];
                after?: components["schemas"]["Cursor"];
                /** @description With none, all the SKUs that are named, or else 100. */
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AvailabilityPage"];
                };
            };
            /** @description The figures are still those of the ETag in If-None-Match */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_carriers: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StoredCarrier"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_carrier: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["CarrierId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCarrier"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_carrier: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["CarrierId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Carrier"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCarrier"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCarrier"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_carrier: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["CarrierId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_channels: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StoredChannel"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_channel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ChannelId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredChannel"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_channel: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["ChannelId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Channel"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredChannel"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredChannel"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_channel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ChannelId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_coverage: {
        parameters: {
            query: {
                country: string;
                /** @description From 1 to 200. */
                sku?: components["schemas"]["Sku"][];
                /** @description With none, `standard`. */
                service?: components["schemas"]["Service"];
                /** @description As for availability. */
                seller?: string;
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CoverageReport"];
                    "text/csv": string;
                };
            };
            /** @description The figures are still those of the ETag in If-None-Match */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_delivery_times: {
        parameters: {
            query?: {
                /** @description From 1 to 200, and just one with `by_subdivision`. */
                sku?: components["schemas"]["Sku"][];
                country?: string;
                subdivision?: string;
                postal_code?: string;
                zone?: components["schemas"]["ZoneId"];
                /** @description With none, `standard`. */
                service?: components["schemas"]["Service"];
                /** @description As for availability. */
                seller?: string;
                /** @description An item for each subdivision of the `country`, as in the coverage report. */
                by_subdivision?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryTimes"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    erase: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ErasureRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erasure"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_events: {
        parameters: {
            query?: {
                /** @description An event's `id`, a page's `next`, `now`, or `start` (the default). */
                after?: string;
                /** @description With none, every type, but the newer ones as the nearest older one. */
                type?: components["schemas"]["WantedType"][];
                /** @description Only these warehouses' cells, and the reservations that they have a part in. */
                warehouse?: components["schemas"]["WarehouseId"][];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                    "text/event-stream": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_inbounds: {
        parameters: {
            query?: {
                /** @description For a file that has no `warehouse` column. */
                warehouse?: components["schemas"]["WarehouseId"];
                /** @description Change nothing, and report what would be done. */
                dry_run?: boolean;
                /** @description For dates such as 03/12/2027. */
                dates?: "day_first" | "month_first";
                /** @description Of a text file, if it is not UTF-8 or UTF-16. */
                encoding?: string;
                /** @description Of a workbook that has several. */
                sheet?: string;
            };
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The file's bytes */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InboundImportReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_incoming: {
        parameters: {
            query?: {
                /** @description At most 1,000. With none, every SKU that the seller's active warehouses have a cell for, and every kit. */
                sku?: components["schemas"]["Sku"][];
                country?: string;
                subdivision?: string;
                postal_code?: string;
                zone?: components["schemas"]["ZoneId"];
                /** @description With none, `standard`. */
                service?: components["schemas"]["Service"];
                /** @description A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller. */
                seller?: string;
                /** @description Count the supply that is expected by this day too. */
                wait_until?: string;
                /** @description As that channel's orders see it. With none, as the key's channel's do, or those of no channel. */
                channel?: components["schemas"]["ChannelId"];
                after?: components["schemas"]["Cursor"];
                /** @description With none, all the SKUs that are named, or else 100. */
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_IncomingLine"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_keys: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Key"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_key: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeyRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_pickup_stores: {
        parameters: {
            query: {
                /** @description At most 100. A store is `in_stock` if it has them all. */
                sku?: components["schemas"]["Sku"][];
                /** @description Of each SKU. The default is 1. */
                quantity?: components["schemas"]["Quantity"];
                country: string;
                postal_code?: string;
                subdivision?: string;
                lat?: number;
                lon?: number;
                /** @description A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller. */
                seller?: string;
                /** @description As that channel's orders see it. With none, as the key's channel's do, or those of no channel. */
                channel?: components["schemas"]["ChannelId"];
                /** @description With none, stores at any distance. */
                radius_km?: number;
                /** @description Only the stores that have it, or only those that lack it. */
                in_stock?: boolean;
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_PickupStore"];
                };
            };
            /** @description The answer is still that of the ETag in If-None-Match */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    find_place: {
        parameters: {
            query: {
                country: string;
                postal_code?: string;
                subdivision?: string;
                lat?: number;
                lon?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FoundPlace"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    plan: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlanRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanAnswer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_products: {
        parameters: {
            query?: {
                sku?: components["schemas"]["Sku"][];
                /** @description Only this seller's records. With none, all that the key may see. */
                seller?: components["schemas"]["SellerId"];
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Product"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_products: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Products"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Products"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_product: {
        parameters: {
            query?: {
                /** @description Whose record. With none, the key's own: a seller's, or else the platform's. */
                seller?: components["schemas"]["SellerId"];
            };
            header?: never;
            path: {
                sku: components["schemas"]["Sku"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Product"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_product: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                sku: components["schemas"]["Sku"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Product"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Product"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Product"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_product: {
        parameters: {
            query?: {
                /** @description Whose record. With none, the key's own: a seller's, or else the platform's. */
                seller?: components["schemas"]["SellerId"];
            };
            header?: never;
            path: {
                sku: components["schemas"]["Sku"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_promises: {
        parameters: {
            query: {
                /** @description 1 to 100. Each is promised as if it were ordered alone. */
                sku: components["schemas"]["Sku"][];
                /** @description Of each SKU. The default is 1. */
                quantity?: components["schemas"]["Quantity"];
                country: string;
                postal_code?: string;
                subdivision?: string;
                lat?: number;
                lon?: number;
                /** @description A seller's id, or `*` for anyone's warehouses. With none, the platform's own, or those of the key's seller. */
                seller?: string;
                /** @description As that channel's orders see it. With none, as the key's channel's do, or those of no channel. */
                channel?: components["schemas"]["ChannelId"];
                /** @description With none, every service. */
                service?: components["schemas"]["Service"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Promise"];
                };
            };
            /** @description The answer is still that of the ETag in If-None-Match */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    quote: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlanRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Quote"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_cards: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StoredCard"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_card: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["CardId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCard"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_card: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["CardId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RateCard"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCard"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredCard"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_card: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["CardId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_card: {
        parameters: {
            query?: {
                /** @description Change nothing, and show the card as it would be. */
                dry_run?: boolean;
                /** @description For weights of which neither the cell nor the header says it. */
                unit?: "kg" | "g" | "lb" | "oz";
                /** @description With none, the card keeps the one that it has. */
                dim_divisor?: number;
                /** @description The decimal places of the currency: 0 for yen. The default is 2. */
                minor_digits?: number;
                /** @description Settles figures such as `1.234`, if no other figure in the file does. */
                decimal?: "point" | "comma";
                /** @description Of a text file, if it is not UTF-8 or UTF-16. */
                encoding?: string;
                /** @description Of a workbook that has several. */
                sheet?: string;
            };
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["CardId"];
            };
            cookie?: never;
        };
        /** @description The file's bytes */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CardImportReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    report_fulfillment: {
        parameters: {
            query?: {
                /** @description From this time, or from the start of this day. With none, from the first. */
                from?: string;
                /** @description Before this time, or to the end of this day. With none, until now. */
                to?: string;
                /** @description Whose days, as an IANA name. The default is UTC. */
                time_zone?: string;
                group_by?: "day" | "warehouse" | "seller" | "channel" | "carrier" | "subdivision";
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FulfillmentReport"];
                    "text/csv": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    report_shortages: {
        parameters: {
            query?: {
                /** @description From this time, or from the start of this day. With none, from the first. */
                from?: string;
                /** @description Before this time, or to the end of this day. With none, until now. */
                to?: string;
                /** @description Whose days, as an IANA name. The default is UTC. */
                time_zone?: string;
                format?: "json" | "csv";
                after?: components["schemas"]["Cursor"];
                /** @description It does not apply to CSV. */
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShortagesReport"];
                    "text/csv": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_reservations: {
        parameters: {
            query?: {
                status?: components["schemas"]["Status"];
                reference?: components["schemas"]["Label"];
                customer?: components["schemas"]["Label"];
                /** @description A part of the reference or the customer in any case, or the last eight or more characters of the id. */
                search?: components["schemas"]["Label"];
                blocked?: "short" | "waiting" | "stuck";
                sku?: components["schemas"]["Sku"];
                /** @description Made at or after this time, or on or after this day in UTC. */
                from?: string;
                /** @description Made before this time, or on or before this day in UTC. */
                to?: string;
                late?: boolean;
                paused?: boolean;
                channel?: components["schemas"]["ChannelId"];
                /** @description The default is oldest first. */
                newest_first?: boolean;
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reserve: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReservationRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_orders: {
        parameters: {
            query?: {
                /** @description From this time, or from the start of this day. With none, from the first. */
                from?: string;
                /** @description Before this time, or to the end of this day. With none, until now. */
                to?: string;
                /** @description Whose days, as an IANA name. The default is UTC. */
                time_zone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_orders: {
        parameters: {
            query?: {
                /** @description Change nothing, and count what would be done. */
                dry_run?: boolean;
                /** @description How to read a date such as `03/04/2027`. With none, its order is an error. */
                dates?: "day_first" | "month_first";
                /** @description That of a `placed_at` with no offset, such as `America/Chicago`. The default is UTC. */
                time_zone?: string;
                /** @description Such as `windows-1252` or `cp949`. The default is UTF-8, or what a byte-order mark says. */
                encoding?: string;
                /** @description The sheet of a workbook. */
                sheet?: string;
            };
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The file's bytes */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderImportReport"];
                    "application/x-ndjson": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_reservation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    amend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AmendRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CancelRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    confirm: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ConfirmRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EditRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    timeline: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TimelineEntry"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    extend: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExtendRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pause: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PauseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    release: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ReleaseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PauseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    take_back: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReturnRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    accept: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
                shipment: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["AcceptRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    move_shipment: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
                shipment: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MoveRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_ready: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
                shipment: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ReadyRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reject: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
                shipment: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RejectRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ship: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ReservationId"];
                shipment: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ShipRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reservation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_sellers: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Seller"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_seller: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["SellerId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_seller: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["SellerId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Removed */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_seller: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["SellerId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SellerEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Seller"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_sinks: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Sink"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_sink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sink"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_sink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_sink_deliveries: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Delivery"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    replay_sink: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplayRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sink"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resync_sink: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sink"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    find_skus: {
        parameters: {
            query?: {
                /** @description A part of the SKU, in any case. */
                search?: components["schemas"]["Sku"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KnownSkus"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StatusReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_busiest_cells: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_BusyCell"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_stock: {
        parameters: {
            query?: {
                /** @description With none, all that the key may see. */
                warehouse?: components["schemas"]["WarehouseId"][];
                /** @description The levels as they were at this time, or at the end of this day in UTC. */
                as_of?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_stock: {
        parameters: {
            query?: {
                /** @description When the file's figures were true: a time, or `now`. A row's own `as_of` comes first. */
                counted_at?: string;
                /** @description For a file with no location column. */
                warehouse?: components["schemas"]["WarehouseId"];
                /** @description Change nothing, and list what would change. */
                dry_run?: boolean;
                duplicates?: "sum";
                missing?: "zero";
                /** @description With `missing=zero`: refuse to empty more than this share of a warehouse's stocked cells. The default is 50. */
                max_missing_percent?: number;
                /** @description Such as `windows-1252` or `cp949`. The default is UTF-8, or what a byte-order mark says. */
                encoding?: string;
                /** @description The decimal mark, for numbers such as `1.234`. */
                decimal?: "point" | "comma";
                /** @description The sheet of a workbook. */
                sheet?: string;
                basis?: "on_hand" | "available";
                /** @description With `basis=available`: the file's source knew of the orders sold by then. The default is the count's time. */
                orders_through?: string;
                /** @description The title of the column of SKUs. */
                sku_column?: string;
                /** @description The title of the column of figures. */
                quantity_column?: string;
                /** @description The title of the column of warehouses. */
                warehouse_column?: string;
                /** @description Also take these settings of the cells from the columns of their names. */
                also?: ("safety_stock" | "unit_cost")[];
            };
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The file's bytes */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_columns: {
        parameters: {
            query?: {
                /** @description As for the import. */
                encoding?: string;
                sheet?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The file's bytes */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileColumns"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_spread_cells: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SpreadCell"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_transfer: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TransferRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transfer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_transfer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transfer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_transfer: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CloseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transfer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ship_transfer: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TransferShipRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transfer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_warehouses: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StoredWarehouse"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_warehouse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredWarehouse"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_warehouse: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Warehouse"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredWarehouse"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredWarehouse"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_warehouse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    adjust: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AdjustmentRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cells"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_allocations: {
        parameters: {
            query?: {
                /** @description With none, every SKU. */
                sku?: components["schemas"]["Sku"][];
                channel?: components["schemas"]["ChannelId"];
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Allocation"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_allocations: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AllocationsRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Allocations"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    count: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CountRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cells"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_cells: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DeletionRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cells"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_inbounds: {
        parameters: {
            query?: {
                status?: "open" | "received" | "closed";
                sku?: components["schemas"]["Sku"];
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Inbound"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_inbound: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
                inbound: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbound"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_inbound: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
                inbound: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InboundRequest"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbound"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbound"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_inbound: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
                inbound: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    close_inbound: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
                inbound: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CloseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbound"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    receive_inbound: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
                inbound: components["schemas"]["InboundId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ReceiveRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbound"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_movements: {
        parameters: {
            query?: {
                sku?: components["schemas"]["Sku"][];
                /** @description The default is oldest first. */
                newest_first?: boolean;
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Movement"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_unsellable_movements: {
        parameters: {
            query?: {
                sku?: components["schemas"]["Sku"][];
                /** @description The default is oldest first. */
                newest_first?: boolean;
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SupplyEvent"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_state: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StateChange"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cells"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reroute: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RerouteRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RerouteReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_shipments: {
        parameters: {
            query?: {
                /** @description The default is `confirmed`: those to send. */
                status?: components["schemas"]["ShipmentStatus"];
                accepted?: boolean;
                /** @description Those that wait for supply, in place of those on the shelf. It is implied by the next two. */
                waiting?: boolean;
                /** @description Only those that wait for this inbound, or for `backorder`. */
                awaits?: string;
                supply_lost?: boolean;
                /** @description Only those that the customer collects, or only those that are sent. */
                pickup?: boolean;
                /** @description Only the pickups that are past `collect_by`, or only the other shipments. */
                overdue?: boolean;
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkItem"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_stock: {
        parameters: {
            query?: {
                sku?: components["schemas"]["Sku"][];
                /** @description Only SKUs that contain this, in any case. */
                search?: string;
                /** @description Only cells that are short. */
                short?: boolean;
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Cell"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    configure_stock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CellSettingsRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cells"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    spread_cell: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
                sku: components["schemas"]["Sku"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SpreadRequest"];
            };
        };
        responses: {
            /** @description Spread anew */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SpreadCell"];
                };
            };
            /** @description Spread */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SpreadCell"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    gather_cell: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
                sku: components["schemas"]["Sku"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Gathered */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_thresholds: {
        parameters: {
            query?: {
                sku?: components["schemas"]["Sku"][];
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Threshold"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_thresholds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Thresholds"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Thresholds"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_transfers: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: components["schemas"]["WarehouseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Transfer"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_webhooks: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Webhook"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookChange"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_webhook_deliveries: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Delivery"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    replay_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplayRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sink"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    whoami: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_charts: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ChartSummary"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_chart: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ChartId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredChart"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_chart: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["ChartId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ZoneChart"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredChart"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredChart"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_chart: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ChartId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_chart: {
        parameters: {
            query?: {
                /** @description Change nothing, and show the chart as it would be. */
                dry_run?: boolean;
                /** @description Of the destinations. With none, the chart keeps the one that it has. */
                country?: string;
                /** @description How long the prefixes are. Shorter ones get their leading zeros back. */
                prefix_digits?: number;
                /** @description Of a text file, if it is not UTF-8 or UTF-16. */
                encoding?: string;
                /** @description Of a workbook that has several. */
                sheet?: string;
            };
            header?: {
                /** @description The same key and request again gives the same answer, and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["ChartId"];
            };
            cookie?: never;
        };
        /** @description The file's bytes */
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChartImportReport"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    preview_zone: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ZoneSpec"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Footprint"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_zones: {
        parameters: {
            query?: {
                after?: components["schemas"]["Cursor"];
                limit?: components["schemas"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_StoredZone"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_zone: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ZoneId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredZone"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_zone: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that it was read with. If it has changed since, the answer is 412. */
                "If-Match"?: string;
                /** @description With `*`, it is only created. If there is another with its id, the answer is 412. */
                "If-None-Match"?: string;
            };
            path: {
                id: components["schemas"]["ZoneId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ZoneSpec"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredZone"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredZone"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_zone: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ZoneId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_footprint: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["ZoneId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Footprint"];
                };
            };
            /** @description A refusal */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
