//! The products that a network knows.

use std::{borrow::Cow, sync::Arc};

use imbl::OrdMap;
use stockroute_model::{Component, Invalid, SellerId, SellerScope, Sku, v2::Product};

use crate::{
    Network,
    kits::{Kits, check_components},
    limits::{MAX_LENGTH_CM, MAX_TAGS, MAX_WEIGHT_KG, at_most, from_zero_to},
};

#[derive(Clone, Default)]
pub(crate) struct Catalogues {
    platform: Catalogue,
    sellers: OrdMap<SellerId, Catalogue>,
}

#[derive(Clone, Default)]
struct Catalogue {
    goods: imbl::HashMap<Sku, Arc<Goods>>,
    kits: Kits,
}

/// A product in a network. Its size and its parts are kept beside the record that [`Network::product`] lends out.
#[derive(Debug, Clone)]
pub(crate) struct Goods {
    pub record: stockroute_model::Product,
    sides_cm: Option<[f64; 3]>,
    pub components: Box<[Component]>,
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
        check_components(&product)?;
        let catalogue = match &product.seller {
            None => &mut self.catalogues.platform,
            Some(seller) => self.catalogues.sellers.entry(seller.clone()).or_default(),
        };
        let (sku, components) = (product.sku.clone(), product.components.as_slice().into());
        let goods = Arc::new(Goods { record: product.into(), sides_cm, components });
        let old = catalogue.goods.insert(sku.clone(), goods.clone());
        catalogue.kits.replace(&sku, old.as_ref().map_or(&[], |old| &old.components), &goods.components);
        Ok(())
    }

    /// Answers whether the record was there.
    pub fn remove_product(&mut self, seller: Option<&SellerId>, sku: &Sku) -> bool {
        let catalogue = match seller {
            None => Some(&mut self.catalogues.platform),
            Some(seller) => self.catalogues.sellers.get_mut(seller),
        };
        let Some(Catalogue { goods, kits }) = catalogue else { return false };
        goods.remove(sku).inspect(|old| kits.replace(sku, &old.components, &[])).is_some()
    }

    /// The record that this seller, or with none the platform, keeps of a SKU, without its size and its parts.
    pub fn product(&self, seller: Option<&SellerId>, sku: &Sku) -> Option<&stockroute_model::Product> {
        self.goods(seller, sku).map(|goods| &goods.record)
    }

    /// As [`Self::product`], with all that was set.
    pub fn whole_product(&self, seller: Option<&SellerId>, sku: &Sku) -> Option<Product> {
        let goods = self.goods(seller, sku)?;
        let mut product = Product::from(goods.record.clone());
        [product.length_cm, product.width_cm, product.height_cm] = goods.sides_cm.map_or([None; 3], |cm| cm.map(Some));
        product.components = goods.components.to_vec();
        Some(product)
    }

    /// Those that these owners keep a record of, in no order.
    #[doc(hidden)]
    pub fn product_skus<'a>(&'a self, owners: &'a SellerScope) -> impl Iterator<Item = &'a Sku> {
        let sellers = self.catalogues.sellers.iter().map(|(seller, catalogue)| (Some(seller), catalogue));
        let all = sellers.chain([(None, &self.catalogues.platform)]);
        all.filter(|(owner, _)| owners.admits(*owner)).flat_map(|(_, catalogue)| catalogue.goods.keys())
    }

    /// The record that holds in this owner's warehouses: the platform's, or else the seller's own.
    pub fn product_in_force(&self, owner: Option<&SellerId>, sku: &Sku) -> Option<&stockroute_model::Product> {
        self.goods_in_force(owner, sku).map(|goods| &goods.record)
    }

    pub(crate) fn goods(&self, seller: Option<&SellerId>, sku: &Sku) -> Option<&Goods> {
        self.catalogue(seller)?.goods.get(sku).map(|goods| &**goods)
    }

    pub(crate) fn own_kits(&self, seller: Option<&SellerId>) -> Option<&Kits> {
        self.catalogue(seller).map(|catalogue| &catalogue.kits)
    }

    /// What a rate must take to carry a SKU. For a kit, that is as heavy and as large as any of its parts, and has all
    /// their tags.
    pub(crate) fn to_carry(&self, owner: Option<&SellerId>, sku: &Sku, parts: &[Component]) -> Option<Cow<'_, Goods>> {
        if parts.is_empty() {
            return self.goods_in_force(owner, sku).map(Cow::Borrowed);
        }
        let known = parts.iter().filter_map(|part| self.goods_in_force(owner, &part.sku)).map(Cow::Borrowed);
        known.reduce(|mut all, part| {
            let Goods { record, sides_cm, .. } = all.to_mut();
            record.weight_kg = record.weight_kg.max(part.record.weight_kg);
            record.tags.extend_from_slice(&part.record.tags);
            if part.volume_cm3() > sides_cm.map_or(0.0, |sides| sides.iter().product()) {
                *sides_cm = part.sides_cm;
            }
            all
        })
    }

    fn catalogue(&self, seller: Option<&SellerId>) -> Option<&Catalogue> {
        let Catalogues { platform, sellers } = &self.catalogues;
        seller.map_or(Some(platform), |seller| sellers.get(seller))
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
