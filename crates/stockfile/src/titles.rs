//! The titles of a stock file's columns, for a person to choose among.

use crate::{
    Choices, FileError, Options,
    columns::Finder,
    header::Header,
    location::Directory,
    row::Rows,
    search::{Fit, Purpose, Search},
};

struct FindHeader<'a>(Finder<'a>);

/// Those of its header, or else of the row that is most like one.
pub fn titles(bytes: &[u8], options: &Options) -> Result<Vec<String>, FileError> {
    let (choices, directory) = (&Choices::default(), Directory::new(&options.warehouses));
    let purpose = FindHeader(Finder { choices, directory, has_warehouse: false });
    let mut search = Search::new(&purpose);
    let header = search.read(bytes, options)?.or(search.nearest.map(|(_, header)| header));
    Ok(header.ok_or_else(|| purpose.0.failure(None))?.columns.into_iter().map(|column| column.title).collect())
}

impl Purpose for FindHeader<'_> {
    type Output = Header;

    fn subject(&self) -> &str {
        "stock"
    }

    fn fit(&self, header: &Header) -> Fit {
        self.0.fit(header)
    }

    fn read(&self, _: &mut impl Rows, header: &Header, _: bool) -> Result<Header, FileError> {
        Ok(header.clone())
    }
}
