//! Puts `± 0.03` after the numbers of any command's text.
//!
//! The text is written for the scenario and for each nudged one, with its numbers marked and at
//! full precision. Numbers that stand in the same place are then differenced.

use crate::{
    output::slope::{Moves, Scatter, combined, slope},
    value::{significant, with_error, with_zeros},
};

/// Stands on each side of a number. Text from the input has no control characters.
const MARK: char = '\u{1}';

/// An error below this share of its number is the solver's own.
const NOISE: f64 = 1e-13;

/// `digits` are those that it has if it turns out to be exact.
pub fn marked(number: f64, digits: usize) -> String {
    format!("{MARK}{number:e} {digits}{MARK}")
}

fn unmarked(piece: &str) -> Option<(f64, usize)> {
    let (number, digits) = piece.split_once(' ')?;
    number.parse().ok().zip(digits.parse().ok())
}

/// The texts that a text is compared with.
pub enum Variations {
    /// Those of each input's moves.
    Nudged(Vec<Moves<String>>),
    Sampled(Vec<String>),
}

/// `precision` is the user's choice of digits.
pub fn merge(text: &str, variations: &Variations, precision: Option<usize>) -> String {
    let others: Vec<Option<Vec<Vec<&str>>>> = match variations {
        Variations::Nudged(sides) => {
            sides.iter().flatten().map(|side| side.as_deref().map(rows)).collect()
        }
        Variations::Sampled(samples) => samples.iter().map(|sample| Some(rows(sample))).collect(),
    };
    let is_sampled = matches!(variations, Variations::Sampled(_));
    let own = rows(text);
    let mut merged = String::new();
    for (index, row) in own.iter().enumerate() {
        // A row may be missing above it, so its label counts and not its place.
        let has_label = |other: &&Vec<&str>| other[0] == row[0];
        let earlier = own[..index].iter().filter(has_label).count();
        let twin = |side: &Option<Vec<Vec<&'_ str>>>, column: usize| -> Option<String> {
            Some((*side.as_ref()?.iter().filter(has_label).nth(earlier)?.get(column)?).to_owned())
        };
        for (column, cell) in row.iter().enumerate() {
            let twins = Vec::from_iter(others.iter().map(|side| twin(side, column)));
            merged += &merge_cell(cell, &twins, is_sampled, precision);
        }
    }
    merged
}

/// The cells of each line, with what ends them.
fn rows(text: &str) -> Vec<Vec<&str>> {
    text.split_inclusive('\n').map(|line| line.split_inclusive('\t').collect()).collect()
}

fn merge_cell(
    cell: &str,
    twins: &[Option<String>],
    is_sampled: bool,
    precision: Option<usize>,
) -> String {
    let piece = |(index, piece): (usize, &str)| {
        // Each number stands between two marks.
        let is_between_marks = index % 2 == 1;
        let (number, digits) = match unmarked(piece) {
            Some(found) if is_between_marks => found,
            _ => return piece.into(),
        };
        let number_of = |twin: &Option<String>| number_at(twin.as_deref()?, cell, index);
        let error = if is_sampled {
            let is_angle =
                cell.split(MARK).nth(index + 1).is_some_and(|next| next.starts_with('°'));
            Scatter::of(number, twins.iter().filter_map(number_of), is_angle).deviation
        } else {
            let (sides, _) = twins.as_chunks();
            combined(sides.iter().map(|moves| slope(number, moves.each_ref().map(number_of))))
        };
        match (error, precision) {
            (error, _) if error <= NOISE * number.abs() || !error.is_finite() => {
                with_zeros(number, digits)
            }
            (error, Some(digits)) => {
                format!("{} ± {}", significant(number, digits), significant(error, digits))
            }
            (error, None) => with_error(number, error),
        }
    };
    cell.split(MARK).enumerate().map(piece).collect()
}

/// The twin's piece of this index, if the words before it are those of `cell`.
fn number_at(twin: &str, cell: &str, index: usize) -> Option<f64> {
    let words = |text| str::split(text, MARK).take(index).step_by(2);
    if !words(twin).eq(words(cell)) {
        return None;
    }
    let (number, _) = unmarked(twin.split(MARK).nth(index)?)?;
    Some(number)
}
