-- Half of each page is left free, so that an update stays on its page and touches no index.
CREATE TABLE stock (
    sku       text COLLATE "C" PRIMARY KEY,
    on_hand   integer NOT NULL,
    held      integer NOT NULL,
    committed integer NOT NULL
) WITH (fillfactor = 50);

CREATE TABLE reservations (
    id         uuid PRIMARY KEY,
    is_sold    boolean     NOT NULL,
    expires_at timestamptz NOT NULL,
    skus       text[]      NOT NULL,
    quantities integer[]   NOT NULL
) WITH (fillfactor = 90);

-- The SKUs come sorted.
CREATE FUNCTION hold(new_id uuid, skus text[], quantities integer[], seconds integer) RETURNS boolean AS $$
BEGIN
    FOR line IN 1 .. cardinality(skus) LOOP
        PERFORM FROM stock WHERE sku = skus[line] AND on_hand - held - committed >= quantities[line] FOR UPDATE;
        IF NOT FOUND THEN
            RETURN false;
        END IF;
    END LOOP;
    FOR line IN 1 .. cardinality(skus) LOOP
        UPDATE stock SET held = held + quantities[line] WHERE sku = skus[line];
    END LOOP;
    INSERT INTO reservations VALUES (new_id, false, now() + make_interval(secs => seconds), skus, quantities);
    RETURN true;
END
$$ LANGUAGE plpgsql;

CREATE FUNCTION confirm(hold_id uuid) RETURNS boolean AS $$
DECLARE
    sale reservations;
BEGIN
    UPDATE reservations SET is_sold = true WHERE id = hold_id AND NOT is_sold AND expires_at > now()
    RETURNING * INTO sale;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    FOR line IN 1 .. cardinality(sale.skus) LOOP
        UPDATE stock SET held = held - sale.quantities[line], committed = committed + sale.quantities[line]
        WHERE sku = sale.skus[line];
    END LOOP;
    RETURN true;
END
$$ LANGUAGE plpgsql;
