//! One thread's work: read, check, calculate, write.

use super::{
    Plan,
    feed::{Origin, Work},
    report::Tally,
};
use crate::{
    input::Reader,
    jobs::Report,
    output::{Failure, Row, Writer, text},
    scenario::{
        Scenario,
        fault::{Checked, Fault, printable},
        fields::Field,
        record::Record,
    },
};

pub struct Outcome {
    pub bytes: Vec<u8>,
    pub tally: Tally,
}

pub struct Worker<'a> {
    plan: &'a Plan,
    reader: Reader<'a>,
    pub record: Record,
    /// The length of the last outcome, which the next will be near.
    last_length: usize,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            reader: Reader::new(&plan.vocabulary),
            record: Record::default(),
            last_length: 0,
        }
    }

    /// Works out one row and shows it to `visit`. Either way its record is left in `self.record`.
    #[inline]
    pub fn evaluate<T>(
        &mut self,
        origin: &Origin,
        row: u64,
        visit: impl FnOnce(&Row<'_>) -> Checked<T>,
    ) -> Checked<T> {
        let (plan, record) = (self.plan, &mut self.record);
        let (index, point) = if plan.is_sweep() {
            (row / plan.sweep.len(), row % plan.sweep.len())
        } else {
            (row, 0)
        };
        record.clear();
        let read = match origin {
            Origin::Flags => Ok(()),
            Origin::Chunk(chunk) => self.reader.read(chunk, &chunk.frames[index as usize], record),
            Origin::Generated(recipe) => recipe.fill(index, record),
        };
        if !plan.flags.given().is_empty() {
            record.overlay(&plan.flags);
        }
        if plan.is_sweep() {
            plan.sweep.apply(point, record);
        }
        read?;
        let scenario = Scenario::new(record, plan.leniency)?;
        let (dimension, line) = (scenario.dimension, line_of(origin, index));
        plan.job.run(&scenario, |report| {
            visit(&Row { record: scenario.record, dimension, report, line })
        })
    }

    pub fn process(&mut self, work: &Work, writer: &Writer) -> Outcome {
        let (mut bytes, mut tally) =
            (Vec::with_capacity(self.last_length + self.last_length / 8), Tally::default());
        for row in work.rows.clone() {
            let written = self.evaluate(&work.origin, row, |row| {
                writer.result(row, &mut bytes)?;
                tally.notice(row.record);
                tally.count_result(row.report.warnings());
                if let Report::Checked(judgement) = row.report {
                    let tolerance = judgement.tolerance;
                    tally.verdicts.add(judgement, || {
                        text::check::command(row.record, row.dimension, tolerance)
                    });
                }
                Ok(())
            });
            if let Err(fault) = written {
                self.fail(&work.origin, row, fault, writer, &mut bytes, &mut tally);
                if self.plan.fail_fast {
                    break;
                }
            }
        }
        if let Origin::Chunk(chunk) = &work.origin {
            tally.notes.extend(chunk.notes.iter().cloned());
            if std::mem::take(&mut self.reader.met_legacy_text) {
                tally.notes.push(format!(
                    "{}: text that is not UTF-8 is read as Windows-1252",
                    chunk.name
                ));
            }
        }
        self.last_length = bytes.len();
        Outcome { bytes, tally }
    }

    #[cold]
    fn fail(
        &self,
        origin: &Origin,
        row: u64,
        fault: Fault,
        writer: &Writer,
        bytes: &mut Vec<u8>,
        tally: &mut Tally,
    ) {
        let points = self.plan.sweep.len();
        let line = line_of(origin, row / points);
        let message = describe(fault, self.plan);
        writer.failure(&Failure { record: &self.record, line, message: &message }, bytes);
        tally.count_error(|| match (origin, line) {
            (Origin::Chunk(chunk), Some(line)) => {
                format!("{}:{line}: {message}", printable(&chunk.name))
            }
            _ if self.plan.is_sweep() => format!("row {}: {message}", row + 1),
            _ => message.clone(),
        });
    }
}

pub fn describe(fault: Fault, plan: &Plan) -> String {
    let lacks_body =
        matches!(fault.missing_field(), Some(Field::Ma | Field::Mb | Field::Va | Field::Vb));
    let fault = if lacks_body && plan.style.names_flags {
        fault.advising("To take it from standard input, add -")
    } else {
        fault
    };
    fault.describe(plan.style.names_flags)
}

#[inline]
fn line_of(origin: &Origin, index: u64) -> Option<u64> {
    match origin {
        Origin::Chunk(chunk) => Some(chunk.frames[index as usize].line),
        _ => None,
    }
}
