//! The README and `docs/`: their commands do what they say, and their links lead somewhere.

mod commands;
mod links;

use std::{
    fs,
    path::{Path, PathBuf},
};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// What the tests need of one Markdown file.
#[derive(Default)]
struct Page {
    headings: Vec<String>,
    /// The targets of links and images.
    links: Vec<String>,
    blocks: Vec<Block>,
    inline_code: Vec<String>,
}

struct Block {
    language: String,
    text: String,
}

impl Page {
    fn read(path: &Path) -> Self {
        let (source, mut page) = (fs::read_to_string(path).unwrap(), Self::default());
        // The text since the last heading or block began.
        let (mut text, mut language) = (String::new(), String::new());
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = if let CodeBlockKind::Fenced(name) = kind { name.to_string() } else { String::new() };
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { language: language.clone(), text: text.clone() });
                }
                Event::Text(more) => text.push_str(&more),
                Event::Code(code) => {
                    text.push_str(&code);
                    page.inline_code.push(code.to_string());
                }
                _ => {}
            }
        }
        page
    }
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The README and every page under `docs/`.
fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| is_markdown(path)).chain([repository().join("README.md")]).collect()
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}
