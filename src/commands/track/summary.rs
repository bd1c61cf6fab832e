//! The mean of several impacts, with which the text ends.

use std::any::Any;

use crate::{
    analysis::tracking::measured::Measured,
    command::Summary,
    output::{Page, Row, combined},
    value::with_error,
};

#[derive(Default)]
pub struct Means {
    restitution: Mean,
    momentum_change: Mean,
}

#[derive(Default)]
struct Mean {
    count: f64,
    sum: f64,
    squares: f64,
    /// The sum of each value's own variance.
    variances: f64,
}

impl Mean {
    fn add(&mut self, row: &Row<'_>, result: fn(&Measured) -> Option<f64>) {
        let read = |row: &Row<'_>| result(row.report.of_type()?);
        let Some(value) = read(row) else { return };
        let error = combined(row.slopes(&|row| Some(vec![read(row)?])).concat());
        self.merge(&Self {
            count: 1.0,
            sum: value,
            squares: value * value,
            variances: error * error,
        });
    }

    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
        self.variances += other.variances;
    }

    /// Its error is that of the scatter, or of the values themselves if that is larger.
    fn describe(&self, label: &str, scale: f64, unit: &str, page: &mut Page) {
        if self.count > 1.0 {
            let mean = self.sum / self.count;
            let scatter = (self.squares - self.sum * mean) / (self.count - 1.0);
            let error = (scatter.max(self.variances / self.count) / self.count).sqrt();
            page.line(
                label,
                &format!(
                    "{}{unit} (of {} impacts)",
                    with_error(mean * scale, error * scale),
                    self.count
                ),
            );
        }
    }
}

impl Summary for Means {
    fn add(&mut self, row: &Row<'_>) {
        self.restitution.add(row, Measured::restitution);
        self.momentum_change.add(row, Measured::momentum_change);
    }

    fn merge(&mut self, later: Box<dyn Any>) {
        if let Some(later) = later.downcast_ref::<Self>() {
            self.restitution.merge(&later.restitution);
            self.momentum_change.merge(&later.momentum_change);
        }
    }

    fn footer(&self, page: &mut Page) {
        self.restitution.describe("Mean restitution", 1.0, "", page);
        self.momentum_change.describe("Mean change of momentum", 100.0, "%", page);
    }
}
