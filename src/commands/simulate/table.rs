//! A table with a row for each ball, which as a whole is one scene.

use crate::{
    command::Series,
    record::Record,
    value::{Result, listed, quoted},
};

#[derive(Default)]
pub struct BallTable {
    scene: Record,
    /// The names of the columns that are not read, in quotes.
    unknown: Vec<String>,
}

impl Series for BallTable {
    fn add(&mut self, row: &mut Record) -> Result<()> {
        if self.scene.elements.is_empty() {
            let unknown = row.passthrough().iter().filter(|(column, _)| column.is_unknown);
            self.unknown = unknown.map(|(column, _)| quoted(&column.name)).collect();
        }
        self.scene.add_row(row)
    }

    fn finish(&mut self, _flags: &Record, notes: &mut Vec<String>) -> Result<u64> {
        if !self.unknown.is_empty() {
            let names = listed(&self.unknown, "or");
            notes.push(format!(
                "a body has no {names}, so that is not read; --map reads a column as another"
            ));
        }
        Ok(u64::from(!self.scene.elements.is_empty()))
    }

    fn fill(&self, _index: u64, record: &mut Record) -> Result<()> {
        record.clone_from(&self.scene);
        Ok(())
    }
}
