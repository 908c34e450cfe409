//! The products that a network knows.

use std::sync::Arc;

use imbl::OrdMap;
use stockroute_model::{Invalid, SellerId, Sku, v2::Product};

use crate::{
    Network,
    limits::{MAX_LENGTH_CM, MAX_TAGS, MAX_WEIGHT_KG, at_most, from_zero_to},
};

#[derive(Clone, Default)]
pub(crate) struct Catalogues {
    platform: Catalogue,
    sellers: OrdMap<SellerId, Catalogue>,
}

type Catalogue = imbl::HashMap<Sku, Arc<Goods>>;

/// A product in a network. Its size is kept beside the record that [`Network::product`] lends out.
#[derive(Debug)]
pub(crate) struct Goods {
    pub record: stockroute_model::Product,
    sides_cm: Option<[f64; 3]>,
}

impl Goods {
    pub(crate) fn volume_cm3(&self) -> f64 {
        self.sides_cm.map_or(0.0, |sides| sides.iter().product())
    }
}

impl Network {
    /// Adds or replaces the record that the product's `seller`, or the platform, keeps of a SKU.
    pub fn set_product(&mut self, product: Product) -> Result<(), Invalid> {
        from_zero_to("weight_kg", product.weight_kg, MAX_WEIGHT_KG)?;
        at_most("tags", product.tags.len(), MAX_TAGS, "tags")?;
        let sides_cm = sides_cm(&product)?;
        let catalogue = match &product.seller {
            None => &mut self.catalogues.platform,
            Some(seller) => self.catalogues.sellers.entry(seller.clone()).or_default(),
        };
        catalogue.insert(product.sku.clone(), Arc::new(Goods { record: product.into(), sides_cm }));
        Ok(())
    }

    /// Answers whether the record was there.
    pub fn remove_product(&mut self, seller: Option<&SellerId>, sku: &Sku) -> bool {
        let catalogue = match seller {
            None => Some(&mut self.catalogues.platform),
            Some(seller) => self.catalogues.sellers.get_mut(seller),
        };
        catalogue.is_some_and(|catalogue| catalogue.remove(sku).is_some())
    }

    /// The record that this seller, or with none the platform, keeps of a SKU, without its size.
    pub fn product(&self, seller: Option<&SellerId>, sku: &Sku) -> Option<&stockroute_model::Product> {
        self.goods(seller, sku).map(|goods| &goods.record)
    }

    /// As [`Self::product`], with all that was set.
    pub fn whole_product(&self, seller: Option<&SellerId>, sku: &Sku) -> Option<Product> {
        let goods = self.goods(seller, sku)?;
        let mut product = Product::from(goods.record.clone());
        [product.length_cm, product.width_cm, product.height_cm] = goods.sides_cm.map_or([None; 3], |cm| cm.map(Some));
        Some(product)
    }

    /// The record that holds in this owner's warehouses: the platform's, or else the seller's own.
    pub fn product_in_force(&self, owner: Option<&SellerId>, sku: &Sku) -> Option<&stockroute_model::Product> {
        self.goods_in_force(owner, sku).map(|goods| &goods.record)
    }

    pub(crate) fn goods(&self, seller: Option<&SellerId>, sku: &Sku) -> Option<&Goods> {
        let Catalogues { platform, sellers } = &self.catalogues;
        seller.map_or(Some(platform), |seller| sellers.get(seller))?.get(sku).map(|goods| &**goods)
    }

    pub(crate) fn goods_in_force(&self, owner: Option<&SellerId>, sku: &Sku) -> Option<&Goods> {
        self.goods(None, sku).or_else(|| self.goods(Some(owner?), sku))
    }
}

fn sides_cm(product: &Product) -> Result<Option<[f64; 3]>, Invalid> {
    let sides = [("length_cm", product.length_cm), ("width_cm", product.width_cm), ("height_cm", product.height_cm)];
    if sides.iter().all(|(_, cm)| cm.is_none()) {
        return Ok(None);
    }
    let [length, width, height] = sides.map(|(field, cm)| {
        let cm = cm.ok_or_else(|| Invalid::field(field, "is needed too, as a size has three sides"))?;
        from_zero_to(field, cm, MAX_LENGTH_CM).map(|()| cm)
    });
    Ok(Some([length?, width?, height?]))
}
