//! A table with a row for each ball, which as a whole is one scene.

use crate::{
    command::Series,
    record::{Field, Record},
    value::{Result, Value, is_total, listed, quoted},
};

#[derive(Default)]
pub struct BallTable {
    scene: Record,
    last_name: String,
    /// The names of the columns that are not read, in quotes.
    unknown: Vec<String>,
}

impl Series for BallTable {
    fn add(&mut self, row: &mut Record) -> Result<()> {
        if self.scene.elements.is_empty() {
            let unknown = row.passthrough().iter().filter(|(column, _)| column.is_unknown);
            self.unknown = unknown.map(|(column, _)| quoted(&column.name)).collect();
        }
        self.scene.add_row(row)?;
        self.last_name = match row.get(Field::Name) {
            Some(Value::Text(name)) => name.plain().into(),
            _ => String::new(),
        };
        Ok(())
    }

    fn finish(&mut self, _flags: &Record, notes: &mut Vec<String>) -> Result<u64> {
        if is_total(&self.last_name) {
            let name = quoted(&self.last_name);
            return Err(format!(
                "the last row, {name}, looks like a total and not a ball; add --skip {name}, or rename it"
            )
            .into());
        }
        if !self.unknown.is_empty() {
            let names = listed(&self.unknown, "or");
            notes.push(format!(
                "a body has no {names}, so that is not read; --map reads a column as another"
            ));
        }
        Ok(u64::from(!self.scene.elements.is_empty()))
    }

    fn fill(&self, _index: u64, record: &mut Record) {
        record.clone_from(&self.scene);
    }
}
