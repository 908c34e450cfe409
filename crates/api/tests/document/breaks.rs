//! What a client that was written against one OpenAPI document would find broken in another.

use serde_json::{Value, json};

use crate::shape::{Shape, entries, shapes};

/// Keywords that restrict no value, or that are compared on their own.
const PASSIVE: [&str; 14] = [
    "$ref",
    "allOf",
    "anyOf",
    "default",
    "deprecated",
    "description",
    "example",
    "examples",
    "items",
    "oneOf",
    "properties",
    "required",
    "title",
    "type",
];

pub(crate) fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let (requests, answers) = (Comparison { old, new, is_request: true }, Comparison { old, new, is_request: false });
    let mut found = Vec::new();
    for (path, item) in entries(&old["paths"]) {
        for (method, was) in entries(item) {
            let (at, is) = (format!("{method} {path}"), &new["paths"][path][method]);
            if is.is_null() {
                found.push(format!("{at}: is gone"));
                continue;
            }
            for name in ["operationId", "security"].into_iter().filter(|name| was[name] != is[name]) {
                found.push(format!("{at}: {name} has changed"));
            }
            for place in ["path", "query", "header"] {
                found.extend(requests.schema(
                    &format!("{at} {place}"),
                    &parameters(was, place),
                    &parameters(is, place),
                ));
            }
            if is["requestBody"]["required"] == true && was["requestBody"]["required"] != true {
                found.push(format!("{at} body: is now required"));
            }
            found.extend(requests.content(&format!("{at} body"), &was["requestBody"], &is["requestBody"]));
            for (status, answer) in entries(&was["responses"]) {
                match is["responses"].get(status) {
                    Some(now) => found.extend(answers.content(&format!("{at} {status}"), answer, now)),
                    None => found.push(format!("{at} {status}: is gone")),
                }
            }
        }
    }
    found
}

/// An operation's parameters in one place, as the fields of an object.
fn parameters(operation: &Value, place: &str) -> Value {
    let here = || operation["parameters"].as_array().into_iter().flatten().filter(|one| one["in"] == place);
    let fields: Value = here().map(|one| (one["name"].as_str().unwrap_or_default(), one["schema"].clone())).collect();
    let required: Vec<_> = here().filter(|one| one["required"] == true).map(|one| &one["name"]).collect();
    json!({"type": "object", "properties": fields, "required": required})
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    is_request: bool,
}

impl Comparison<'_> {
    fn content(&self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        let compare = |(media, was): (&String, &Value)| match new["content"].get(media) {
            Some(is) => self.schema(at, &was["schema"], &is["schema"]),
            None => vec![format!("{at}: {media} is gone")],
        };
        entries(&old["content"]).flat_map(compare).collect()
    }

    /// Each shape that may be written needs one that reads it. The nearest tells what is wrong.
    fn schema(&self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        let (written, read) = self.roles(shapes(self.old, old), shapes(self.new, new));
        let nearest = |writer: &Shape| {
            let readers = read.iter().filter(|reader| reader.takes_type_of(writer));
            let faults = readers.map(|reader| self.shape(at, writer, reader)).min_by_key(Vec::len);
            let verb = if self.is_request { "may no longer be" } else { "may now be" };
            faults.unwrap_or_else(|| vec![format!("{at}: {verb} {}", writer.kind.unwrap_or("anything"))])
        };
        // An old client cannot ask for such a value, so it is never sent one.
        written.iter().filter(|writer| writer.get("x-on-request") != true).flat_map(nearest).collect()
    }

    fn shape(&self, at: &str, writer: &Shape, reader: &Shape) -> Vec<String> {
        if writer.kind == Some("null") {
            return Vec::new();
        }
        let (old, new) = self.roles(writer, reader);
        let mut found = Vec::new();
        for (name, limit) in reader.keywords().filter(|(name, _)| !PASSIVE.contains(&name.as_str())) {
            if !self.keeps_within(name, writer.get(name), limit) {
                found.push(format!("{at}: {name} was {}, and is {}", old.get(name), new.get(name)));
            }
        }
        // A formatter may write 0.0 as 0.
        let default = |shape: &Shape| shape.get("default").as_f64().map_or(shape.get("default").clone(), Value::from);
        if self.is_request && !default(old).is_null() && default(old) != default(new) {
            found.push(format!("{at}: its default has changed"));
        }
        let (was, is) = (old.fields(), new.fields());
        for (name, field) in &was {
            match is.get(name) {
                Some(now) => found.extend(self.schema(&format!("{at}.{name}"), field, now)),
                None => found.push(format!("{at}.{name}: is gone")),
            }
        }
        for name in reader.required().difference(&writer.required()).filter(|name| is.contains_key(*name)) {
            found.push(format!("{at}.{name}: is {} required", if self.is_request { "now" } else { "no longer" }));
        }
        if !reader.get("items").is_null() {
            found.extend(self.schema(&format!("{at}[]"), old.get("items"), new.get("items")));
        }
        found
    }

    /// A keyword that is not known here must stay as it is.
    fn keeps_within(&self, keyword: &str, written: &Value, limit: &Value) -> bool {
        let numbers = written.as_f64().zip(limit.as_f64());
        match keyword {
            "minimum" | "minLength" | "minItems" => numbers.is_some_and(|(own, least)| own >= least),
            "maximum" | "maxLength" | "maxItems" => numbers.is_some_and(|(own, most)| own <= most),
            "enum" => (written.as_array().zip(limit.as_array()))
                .is_some_and(|(own, known)| own.iter().all(|value| known.contains(value))),
            "format" if written == "int32" && limit == "int64" => true,
            // Clients are to ignore the fields of an answer that they do not know.
            "additionalProperties" if !self.is_request && *limit == false => true,
            _ => written == limit,
        }
    }

    /// Turns old and new into writer and reader, and back: an old client writes requests, and a new server answers.
    fn roles<T>(&self, first: T, second: T) -> (T, T) {
        if self.is_request { (first, second) } else { (second, first) }
    }
}
