//! A JSON Schema as a list of alternatives, whichever way it spells them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// One type of value, which must meet all of its parts.
#[derive(Clone)]
pub(crate) struct Shape<'a> {
    /// None stands for any.
    pub(crate) kind: Option<&'a str>,
    parts: Vec<&'a Value>,
}

pub(crate) fn shapes<'a>(document: &'a Value, schema: &'a Value) -> Vec<Shape<'a>> {
    let list = |name: &str| schema[name].as_array().into_iter().flatten();
    let mut kinds: Vec<_> = list("type").map(Value::as_str).collect();
    if kinds.is_empty() {
        kinds.push(schema["type"].as_str());
    }
    let own = kinds.into_iter().map(|kind| Shape { kind, parts: vec![schema] }).collect();
    let named = schema["$ref"].as_str().map(|name| document.pointer(&name[1..]).expect(name));
    let choices: Vec<_> = list("oneOf").chain(list("anyOf")).flat_map(|choice| shapes(document, choice)).collect();
    let parts = named.into_iter().chain(list("allOf")).map(|part| shapes(document, part));
    parts.chain((!choices.is_empty()).then_some(choices)).fold(own, |left: Vec<Shape<'a>>, right| {
        left.iter().flat_map(|one| right.iter().map(move |other| one.and(other))).collect()
    })
}

pub(crate) fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

impl<'a> Shape<'a> {
    pub(crate) fn takes_type_of(&self, other: &Shape) -> bool {
        self.kind.is_none() || self.kind == other.kind || (self.kind, other.kind) == (Some("number"), Some("integer"))
    }

    pub(crate) fn keywords(&self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        self.parts.iter().copied().flat_map(entries)
    }

    /// Null if no part has the keyword.
    pub(crate) fn get(&self, keyword: &str) -> &'a Value {
        self.parts.iter().copied().find_map(|part| part.get(keyword)).unwrap_or(&Value::Null)
    }

    pub(crate) fn fields(&self) -> BTreeMap<&'a str, &'a Value> {
        let fields = self.parts.iter().copied().flat_map(|part| entries(&part["properties"]));
        fields.map(|(name, schema)| (name.as_str(), schema)).collect()
    }

    pub(crate) fn required(&self) -> BTreeSet<&'a str> {
        let lists = self.parts.iter().copied().filter_map(|part| part["required"].as_array());
        lists.flatten().filter_map(Value::as_str).collect()
    }

    fn and(&self, other: &Self) -> Self {
        Self { kind: self.kind.or(other.kind), parts: [&self.parts[..], &other.parts[..]].concat() }
    }
}
