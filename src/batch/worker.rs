//! One thread's work: read, validate, calculate, write.

use super::{
    find::{Question, Sought},
    plan::Plan,
    propagate::nudge_each,
    read_all::place,
    sample,
    tally::Tally,
    work::Work,
};
use crate::{
    command::{Command, Stop, Summary},
    input::RecordReader,
    output::{Budget, Failure, Layout, Row, Writer},
    record::{Record, SLOWING, Scenario},
    value::{InputError, Result, escape_controls},
};

/// Rows are handed on once they have this many bytes, so memory does not grow with their number.
const PIECE_BYTES: usize = 512 << 10;

/// Some whole rows of the output, and what there is to tell about them.
pub struct Piece {
    pub bytes: Vec<u8>,
    pub tally: Tally,
    pub summary: Option<Box<dyn Summary>>,
    /// Whether it completes its work.
    pub is_last: bool,
}

pub struct Worker<'a> {
    command: &'a dyn Command,
    plan: &'a Plan,
    reader: RecordReader<'a>,
    /// The latest record, valid or not.
    pub record: Record,
    /// With `--scenarios`, the reader and the record of the scenario that is joined to it.
    joined: Option<Box<(RecordReader<'a>, Record)>>,
    /// The value that the input of `--find` has for now.
    sought: Option<f64>,
    /// The length of the last piece, which the next is likely to be near.
    last_length: usize,
    /// Whether the plan changes what is read: by flags, a sweep, defaults or another file.
    amends: bool,
}

impl<'a> Worker<'a> {
    pub fn new(command: &'a dyn Command, plan: &'a Plan) -> Self {
        let reader = RecordReader::new(&plan.vocabulary);
        let to_join = |_| Box::new((RecordReader::new(&plan.vocabulary), Record::default()));
        let joined = plan.scenarios.as_ref().map(to_join);
        Self {
            command,
            plan,
            reader,
            record: Record::default(),
            joined,
            sought: None,
            last_length: 0,
            amends: plan.has_flags()
                || plan.is_sweep()
                || !plan.defaults.is_empty()
                || plan.scenarios.is_some(),
        }
    }

    /// Writes the rows of the work and passes them to `deliver`, until that returns false.
    pub fn process(
        &mut self,
        work: &Work,
        writer: &Writer,
        mut deliver: impl FnMut(Piece) -> bool,
    ) {
        let command = self.command;
        let new_piece = |capacity: usize| Piece {
            bytes: Vec::with_capacity(capacity),
            tally: Tally::default(),
            summary: command.summary(),
            is_last: false,
        };
        let mut piece = new_piece(self.last_length + self.last_length / 8);
        piece.tally.notes.extend_from_slice(work.records.notes());
        let mut deliver_if_full = |piece: &mut Piece| {
            piece.bytes.len() < PIECE_BYTES || deliver(std::mem::replace(piece, new_piece(0)))
        };
        let watches_parts = !self.plan.vocabulary.replaced.fields().is_disjoint(SLOWING);
        for index in work.scenarios.clone() {
            let outcome = self.each_row(work, index, &writer.layout, |row| {
                let omissions = row.report.omissions(&|name| writer.shows(name));
                let row = &Row { warnings: row.warnings | omissions, ..*row };
                if row.report.is_written() {
                    writer.row(row, &mut piece.bytes)?;
                }
                if row.report.ends_scenario() {
                    piece.tally.add_result(row.scenario.record, row.warnings);
                    if watches_parts {
                        piece.tally.parts |= row.scenario.record.parts_given();
                    }
                }
                if let Some(summary) = &mut piece.summary {
                    summary.add(row);
                }
                if deliver_if_full(&mut piece) { Ok(()) } else { Err(Stop::Cancelled) }
            });
            match outcome {
                Ok(()) => continue,
                Err(Stop::Invalid(error)) => {
                    self.add_failure(work, index, &error, writer, &mut piece)
                }
                Err(Stop::Cancelled) => return,
            }
            if self.plan.fail_fast {
                break;
            } else if !deliver_if_full(&mut piece) {
                return;
            }
        }
        piece.tally.notes.append(&mut self.reader.notes);
        self.last_length = piece.bytes.len().min(PIECE_BYTES);
        deliver(Piece { is_last: true, ..piece });
    }

    /// What `inspect` makes of a scenario's first row, if it has any.
    pub fn first_row<T>(
        &mut self,
        work: &Work,
        index: u64,
        mut inspect: impl FnMut(&Row<'_>) -> T,
    ) -> Result<Option<T>> {
        let mut found = None;
        let outcome = self.evaluate(work, index, &self.plan.layout, |row| {
            found = Some(inspect(row));
            Err(Stop::Cancelled)
        });
        if let Err(Stop::Invalid(error)) = outcome { Err(error) } else { Ok(found) }
    }

    /// What `inspect` makes of a scenario that is valid, without running the command.
    pub fn validated<T>(
        &mut self,
        work: &Work,
        index: u64,
        inspect: impl FnOnce(&Scenario<'_>) -> T,
    ) -> Result<T> {
        // Only a part of the range of `--find` may be valid.
        if let Some(Question { range: [low, high], .. }) = self.plan.question {
            for share in [0.5, 0.25, 0.75, 0.0, 1.0] {
                self.sought = Some(low + share * (high - low));
                if self.read(work, index).is_ok() && validate(&mut self.record, self.plan).is_ok() {
                    break;
                }
            }
        }
        self.read(work, index)?;
        Ok(inspect(&validate(&mut self.record, self.plan)?))
    }

    /// What `inspect` makes of the row for one value of the input of `--find`.
    pub fn row_at<T>(
        &mut self,
        work: &Work,
        index: u64,
        value: f64,
        inspect: impl FnMut(&Row<'_>) -> T,
    ) -> Result<Option<T>> {
        self.sought = Some(value);
        self.first_row(work, index, inspect)
    }

    pub fn find(&mut self, question: &Question, work: &Work, index: u64) -> Result<Sought> {
        let findings = question
            .answer(&mut |value, visit| self.row_at(work, index, value, visit)?.unwrap_or(Ok(())));
        // The row of an error shows no value that was only tried.
        self.sought = None;
        _ = self.read(work, index);
        findings
    }

    /// The rows of a scenario, or those of each answer of `--find`.
    #[inline(always)]
    fn each_row(
        &mut self,
        work: &Work,
        index: u64,
        layout: &Layout,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(question) = &self.plan.question else {
            return self.evaluate(work, index, layout, &mut visit);
        };
        for answer in self.find(question, work, index)?.answers {
            self.sought = Some(answer);
            self.evaluate(work, index, layout, &mut visit)?;
        }
        Ok(())
    }

    fn evaluate(
        &mut self,
        work: &Work,
        index: u64,
        layout: &Layout,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let line = self.read(work, index)?;
        let unvalidated =
            if self.record.is_uncertain() { Some(Box::new(self.record.clone())) } else { None };
        let scenario = validate(&mut self.record, self.plan)?;
        let (command, plan) = (self.command, self.plan);
        let given = &scenario;
        command.run(given, &mut |scenario, report| {
            let row = Row::new(scenario, report, line);
            let Some(record) = unvalidated.as_ref().filter(|_| plan.question.is_none()) else {
                return visit(&row);
            };
            let nudged = nudge_each(command, given, record, plan)?;
            let row = Row { uncertainty: Some(&nudged), ..row };
            let budget = Budget::new(&row);
            let has_range = record.deviations.iter().any(|deviation| deviation.is_uniform);
            if plan.samples.is_none() && !has_range && budget.is_linear(&layout.columns) {
                return visit(&Row { warnings: budget.warnings(), ..row });
            }
            let samples = sample::draw(command, given, record, plan)?;
            let row = Row { samples: Some(&samples), ..row };
            visit(&Row { warnings: Budget::new(&row).warnings(), ..row })
        })
    }

    /// Fills the record, and returns its line.
    #[inline(always)]
    pub fn read(&mut self, work: &Work, index: u64) -> Result<Option<u64>> {
        let points = self.plan.sweep.len();
        let record = &mut self.record;
        let (index, point) =
            if points == 1 { (index, 0) } else { (index / points, index % points) };
        record.clear();
        let mut read = work.records.read(index, &mut self.reader, record);
        if self.amends {
            // Even a bad record is amended, as its error row shows the id and the swept values.
            read = read.and(self.amend(point));
        }
        if self.plan.needs.prepares {
            self.command.prepare(&mut self.record);
        }
        read.map(|()| work.records.line(index))
    }

    /// Adds what the plan gives every record, and the values of this point of the sweep.
    #[inline(never)]
    fn amend(&mut self, point: u64) -> Result<()> {
        let plan = self.plan;
        let record = &mut self.record;
        let mut outcome = Ok(());
        if let Some((scenarios, joined)) = plan.scenarios.as_ref().zip(self.joined.as_mut()) {
            let (reader, scenario) = &mut **joined;
            outcome = scenarios.find(record, reader, scenario);
            record.join(scenario);
            self.reader.notes.append(&mut reader.notes);
        }
        if plan.has_flags() {
            outcome = outcome.and(record.apply_flags(&plan.flags));
        }
        if plan.is_sweep() {
            outcome = outcome.and(plan.sweep.apply(point, self.sought, record));
        }
        if !plan.defaults.is_empty() {
            outcome = outcome.and(plan.defaults.apply(record));
        }
        outcome
    }

    fn add_failure(
        &self,
        work: &Work,
        index: u64,
        error: &InputError,
        writer: &Writer,
        piece: &mut Piece,
    ) {
        let line = work.records.line(index / self.plan.sweep.len());
        let message = error.describe(self.plan.settings.names_flags);
        if !self.plan.is_single() {
            writer.failure(
                &Failure { record: &self.record, line, message: &message },
                &mut piece.bytes,
            );
        }
        piece.tally.add_failure(|| match work.records.name() {
            Some(name) => format!("{}: {message}", escape_controls(&place(name, line))),
            None if !self.plan.is_single() => format!("row {}: {message}", index + 1),
            None => message,
        });
    }
}

/// The record as a scenario, if the run can write what it asks of it.
#[inline(always)]
fn validate<'r>(record: &'r mut Record, plan: &Plan) -> Result<Scenario<'r>> {
    let scenario = Scenario::new(record, plan.leniency)?;
    plan.settings.units.check_can_convert(&scenario)?;
    plan.layout.check_has_distances(scenario.record)?;
    Ok(scenario)
}
