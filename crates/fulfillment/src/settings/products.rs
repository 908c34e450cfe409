use std::collections::HashSet;

use stockroute_ledger::current::Setting;
use stockroute_model::{Invalid, SellerId, SellerScope, Sku, v2::Product};
use stockroute_routing::Network;
use stockroute_wire::{Cursor, Page, ProductQuery, ProductsQuery, current::Products};

use super::{Saved, Settings, configuration::Draft};
use crate::{
    Actor, Answer, Call, Error, Precondition, Work,
    checks::{at_most, some_lines},
    paging::Filling,
};

impl Settings {
    pub async fn products(&self, actor: &Actor, query: ProductsQuery) -> Result<Page<Product>, Error> {
        at_most("sku", query.sku.len())?;
        let whose = actor.owner(query.seller)?.map_or(SellerScope::Anyone, SellerScope::Seller);
        let after: Option<(Option<SellerId>, Sku)> = Cursor::key(query.after.as_ref())?;
        let after = after.as_ref().map(|(seller, sku)| (seller.as_ref(), sku));
        let found =
            actor.share.search(self.ledger.product_records(&whose, &query.sku, after, query.limit.probe())).await?;
        let mut page = Filling::new(query.limit);
        page.extend(found);
        Ok(page.finish(|product| (product.seller.clone(), product.sku.clone())))
    }

    pub fn product(&self, actor: &Actor, sku: &Sku, query: ProductQuery) -> Result<Product, Error> {
        find(&self.current().network, actor.owner(query.seller)?.as_ref(), sku)
    }

    /// Creates or replaces records, all or none.
    pub async fn put_products(&self, call: &Call, mut request: Products) -> Result<Answer<Products>, Error> {
        some_lines("products", request.products.len())?;
        let mut seen = HashSet::new();
        for (index, product) in request.products.iter_mut().enumerate() {
            product.seller = call.actor.owner(product.seller.take())?;
            if !seen.insert((product.seller.clone(), product.sku.clone())) {
                let twice = format_args!("{} stands twice", product.sku);
                return Err(Invalid::field(format_args!("products[{index}].sku"), twice).into());
            }
        }
        let operation = self.receipts.operation(call, &request);
        call.actor.share.spend(Work::Change(request.products.len())).await;
        let (seller, products) = (call.actor.key.seller.clone(), request.products.clone());
        let blame = |index, error| Invalid(format!("products[{index}].{error}"));
        let put = self.edit(&operation, move |draft| store(draft, seller.as_ref(), &products, blame));
        Ok(Answer { replayed: put.await?.replayed, value: request })
    }

    pub async fn put_product(
        &self,
        actor: &Actor,
        mut product: Product,
        only_if: Precondition,
    ) -> Result<Saved<Product>, Error> {
        product.seller = actor.owner(product.seller)?;
        actor.share.spend(Work::Change(1)).await;
        let (seller, value) = (actor.key.seller.clone(), product.clone());
        let put = self.set(move |draft| {
            let stored = draft.next.network.whole_product(product.seller.as_ref(), &product.sku);
            only_if.check(stored.as_ref(), &product)?;
            store(draft, seller.as_ref(), std::slice::from_ref(&product), |_, error| error).map(|()| stored.is_none())
        });
        put.await.map(|is_new| Saved { value, is_new })
    }

    pub async fn delete_product(&self, actor: &Actor, sku: &Sku, query: ProductQuery) -> Result<(), Error> {
        let (owner, sku) = (actor.owner(query.seller)?, sku.clone());
        actor.share.spend(Work::Change(1)).await;
        self.set(move |draft| Ok(draft.delete(Setting::Product(find(&draft.next.network, owner.as_ref(), &sku)?))?))
            .await
    }
}

/// Keeps to the quotas of the seller whose key it is. `blame` says which of the products a fault is in.
fn store(
    draft: &mut Draft,
    seller: Option<&SellerId>,
    products: &[Product],
    blame: fn(usize, Invalid) -> Invalid,
) -> Result<(), Error> {
    let before = seller.map(|seller| (seller, draft.next.holdings(seller)));
    for (index, product) in products.iter().enumerate() {
        draft.put(Setting::Product(product.clone())).map_err(|error| blame(index, error))?;
    }
    for (index, product) in products.iter().enumerate() {
        draft.next.network.check_kit(product).map_err(|error| blame(index, error))?;
    }
    before.map_or(Ok(()), |(seller, before)| draft.next.holdings(seller).check_growth(seller, &before))
}

fn find(network: &Network, owner: Option<&SellerId>, sku: &Sku) -> Result<Product, Error> {
    network.whole_product(owner, sku).ok_or_else(|| Error::NotFound(format!("product {sku}")))
}
