//! Which products are kits, and of what.

use std::{
    collections::{BTreeSet, HashSet},
    ops::Bound,
};

use imbl::{OrdMap, OrdSet};
use stockroute_model::{
    Component, Invalid, SellerId, SellerScope, Sku,
    v2::{OrderLine, Product},
};

use crate::{
    Network,
    limits::{MAX_COMPONENTS, at_most},
};

/// One owner's kits.
#[derive(Clone, Default)]
pub(crate) struct Kits {
    skus: OrdSet<Sku>,
    by_part: OrdMap<Sku, OrdSet<Sku>>,
}

impl Kits {
    /// Notes that a product's components have changed.
    pub(crate) fn replace(&mut self, sku: &Sku, old: &[Component], new: &[Component]) {
        for part in old {
            if self.by_part.get_mut(&part.sku).is_some_and(|kits| kits.remove(sku).is_some() && kits.is_empty()) {
                self.by_part.remove(&part.sku);
            }
        }
        new.iter().for_each(|part| _ = self.by_part.entry(part.sku.clone()).or_default().insert(sku.clone()));
        if !new.is_empty() {
            self.skus.insert(sku.clone());
        } else if !old.is_empty() {
            self.skus.remove(sku);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.skus.is_empty()
    }
}

/// What must hold of a kit whatever the other products are.
pub(crate) fn check_components(product: &Product) -> Result<(), Invalid> {
    at_most("components", product.components.len(), MAX_COMPONENTS, "parts")?;
    if !product.tracked && !product.components.is_empty() {
        return Err(Invalid::field("tracked", "a kit takes its parts from stock, so it cannot be untracked"));
    }
    let mut seen = HashSet::new();
    for (index, Component { sku, .. }) in product.components.iter().enumerate() {
        let refuse = |why: String| Err(Invalid::field(format_args!("components[{index}].sku"), why));
        if *sku == product.sku {
            return refuse(format!("{sku} cannot be a part of itself"));
        } else if !seen.insert(sku) {
            return refuse(format!("{sku} stands twice; give its whole quantity once"));
        }
    }
    Ok(())
}

impl Network {
    /// The parts of a SKU in this owner's warehouses. There are none unless it is a kit.
    pub fn components(&self, owner: Option<&SellerId>, sku: &Sku) -> &[Component] {
        let goods = self.has_kits(owner).then(|| self.goods_in_force(owner, sku)).flatten();
        goods.map_or(&[], |goods| &goods.components)
    }

    /// Whether any product in this owner's warehouses is a kit.
    pub fn has_kits(&self, owner: Option<&SellerId>) -> bool {
        self.kits_of(owner).next().is_some()
    }

    /// Gives each line of a kit the components that its product has now. Lines that are planned without this are taken
    /// as they are, which is how an order keeps the components that it was sold with.
    pub fn resolve_kits(&self, lines: &mut [OrderLine]) {
        lines.iter_mut().for_each(|line| line.components = self.components(line.seller.seller(), &line.sku).into());
    }

    /// The kits in a scope's warehouses, in order, from after one of them. A seller's record that the platform's
    /// overrules may be among them.
    pub fn kits_after(&self, scope: &SellerScope, after: Option<&Sku>, limit: usize) -> Vec<Sku> {
        let later = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        let found = self.kits_of(scope.seller()).flat_map(|kits| kits.skus.range::<_, Sku>(later).take(limit));
        found.collect::<BTreeSet<_>>().into_iter().take(limit).cloned().collect()
    }

    /// The kits of this owner's own that have a SKU as a part.
    pub fn kits_with(&self, owner: Option<&SellerId>, part: &Sku) -> impl Iterator<Item = &Sku> {
        self.own_kits(owner).and_then(|kits| kits.by_part.get(part)).into_iter().flatten()
    }

    /// Refuses a product that makes a kit contain a kit, or a part that is not tracked. That is judged only once all
    /// products of a change are set, so their order does not matter.
    pub fn check_kit(&self, product: &Product) -> Result<(), Invalid> {
        let (owner, sku) = (product.seller.as_ref(), &product.sku);
        for (index, part) in product.components.iter().enumerate() {
            let why = match self.goods_in_force(owner, &part.sku) {
                Some(goods) if !goods.components.is_empty() => {
                    "is a kit, and a kit may not contain one; list its parts"
                }
                Some(goods) if !goods.record.tracked => "is not tracked, so no warehouse could send it",
                _ => continue,
            };
            return Err(Invalid::field(format_args!("components[{index}].sku"), format_args!("{} {why}", part.sku)));
        }
        match self.kits_with(owner, sku).next() {
            Some(kit) if !product.components.is_empty() => Err(Invalid::field(
                "components",
                format_args!("{sku} is a part of the kit {kit}, and a kit may not contain a kit"),
            )),
            Some(kit) if !product.tracked => {
                Err(Invalid::field("tracked", format_args!("{sku} is a part of the kit {kit}, so it needs stock")))
            }
            _ => Ok(()),
        }
    }

    /// The platform's, and a seller's own. Those that are empty are left out.
    fn kits_of(&self, owner: Option<&SellerId>) -> impl Iterator<Item = &Kits> {
        let all = self.own_kits(None).into_iter().chain(owner.and_then(|seller| self.own_kits(Some(seller))));
        all.filter(|kits| !kits.is_empty())
    }
}
