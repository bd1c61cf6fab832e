//! Puts `± 0.03` after the numbers of any command's text.
//!
//! The text is written for the scenario and for each nudged one, with its numbers marked and at
//! full precision. Numbers that stand in the same place are then differenced.

use crate::{
    output::slope::{Moves, combined, slope},
    value::{significant, with_error},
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

/// `sides` has the texts for each input's moves. `precision` is the user's choice of digits.
pub fn merge(text: &str, sides: &[Moves<String>], precision: Option<usize>) -> String {
    let sides: Vec<_> =
        sides.iter().map(|moves| moves.each_ref().map(|side| side.as_deref().map(rows))).collect();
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
            let twins: Vec<_> =
                sides.iter().map(|moves| moves.each_ref().map(|side| twin(side, column))).collect();
            merged += &merge_cell(cell, &twins, precision);
        }
    }
    merged
}

/// The cells of each line, with what ends them.
fn rows(text: &str) -> Vec<Vec<&str>> {
    text.split_inclusive('\n').map(|line| line.split_inclusive('\t').collect()).collect()
}

fn merge_cell(cell: &str, twins: &[Moves<String>], precision: Option<usize>) -> String {
    let piece = |(index, piece): (usize, &str)| {
        // Each number stands between two marks.
        let is_between_marks = index % 2 == 1;
        let (number, digits) = match unmarked(piece) {
            Some(found) if is_between_marks => found,
            _ => return piece.into(),
        };
        let slopes = twins.iter().map(|moves| {
            slope(number, moves.each_ref().map(|twin| number_at(twin.as_deref()?, cell, index)))
        });
        match (combined(slopes), precision) {
            (error, _) if error <= NOISE * number.abs() || !error.is_finite() => {
                significant(number, digits)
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
