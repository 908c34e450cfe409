use std::{fs, path::Path};

use super::{Page, is_markdown, pages, repository};

/// A page's relative links that lead to no file, or to no heading.
fn broken_links(page: &Path) -> Vec<String> {
    let resolves = |link: &String| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        let has_anchor = || Page::read(&target).headings.iter().any(|heading| slug(heading) == anchor);
        target.exists() && (anchor.is_empty() || (is_markdown(&target) && has_anchor()))
    };
    Page::read(page).links.into_iter().filter(|link| !link.contains("://") && !resolves(link)).collect()
}

/// The anchor that GitHub gives a heading.
fn slug(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    for page in pages() {
        let broken = broken_links(&page);
        assert!(broken.is_empty(), "{}: {broken:?}", page.display());
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let links = Page::read(&repository().join("README.md")).links;
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        assert!(links.iter().any(|link| repository().join(link) == *page), "{}", page.display());
    }
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b.md"), "## The ledger's `cells`, again\n\n```sh\n# comment\n```\n").unwrap();
    let page = "# Top\n\n[a](#top) [b](b.md#the-ledgers-cells-again) [c](https://shop.example/c) `[d](d.md)`\n\n\
        | Table |\n|---|\n| [e](e.md) ![f](f.png) [g](#bottom) [h](b.md#comment) |\n";
    fs::write(folder.path().join("a.md"), page).unwrap();
    assert_eq!(broken_links(&folder.path().join("a.md")), ["e.md", "f.png", "#bottom", "b.md#comment"]);
}
