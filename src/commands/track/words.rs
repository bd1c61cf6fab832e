//! The words for the notes and errors of a track.

use crate::{
    analysis::tracking::{
        analysis::{FitOptions, TrackError, TrackNote},
        segments::MIN_SAMPLES,
    },
    value::{InputError, listed_briefly, significant},
};

/// A message lists this many times.
const MAX_TIMES: usize = 6;

fn times(times: &[f64]) -> String {
    let shown = times.iter().map(|time| significant(*time, 4.max(time.abs().log10() as usize + 3)));
    format!("t = {}", listed_briefly(shown, MAX_TIMES, "more times"))
}

pub fn note(note: &TrackNote, has_b: bool, options: FitOptions) -> String {
    match note {
        TrackNote::OtherJumps(at) => {
            let unlike = if has_b {
                "the bodies do not approach and then both recoil"
            } else {
                "the body is not seen to rebound"
            };
            format!(
                "a velocity jumps at {}, but {unlike}, so that is taken for a push, a catch or an end stop",
                times(at)
            )
        }
        TrackNote::CutShort { before, after } => {
            let mut when = Vec::new();
            when.extend(before.map(|time| format!("before {}", times(&[time]))));
            when.extend(after.map(|time| format!("after {}", times(&[time]))));
            format!(
                "the motion changes {}, but there are too few samples of free motion; a fit needs {MIN_SAMPLES}",
                when.join(" and ")
            )
        }
        TrackNote::ShortSides(at) => {
            let remedy =
                if options.window.is_some() { "widen --window" } else { "record at a higher rate" };
            format!(
                "the impact at {} has too few samples on a side, as a fit needs {MIN_SAMPLES} in free motion; {remedy}",
                times(at)
            )
        }
        TrackNote::Slowing => {
            "the speeds change between impacts, so parabolas are fitted; for lines, add --fit line"
                .into()
        }
    }
}

pub fn error(error: TrackError, has_b: bool, options: FitOptions) -> InputError {
    InputError::new(match error {
        TrackError::TooFewSamples(count) => format!(
            "there are too few samples, {count}; an impact needs {MIN_SAMPLES} on each side"
        ),
        TrackError::Overflow => return InputError::overflow(),
        TrackError::ShortSides(at) => note(&TrackNote::ShortSides(at), has_b, options),
        TrackError::NoImpact { notes, noise } if notes.is_empty() => format!(
            "no impact was found: none stands out from the noise, which is about {} in a position, with {MIN_SAMPLES} or more samples on each side; --plot shows the samples",
            significant(noise, 2)
        ),
        TrackError::NoImpact { notes, .. } => {
            let causes: Vec<String> =
                notes.iter().rev().map(|one| note(one, has_b, options)).collect();
            let has_jumps = notes.iter().any(|one| matches!(one, TrackNote::OtherJumps(_)));
            let sensors = if has_b && has_jumps {
                ". Both positions must count in the same direction"
            } else {
                ""
            };
            format!(
                "no impact was found: {}; --plot shows the samples{sensors}",
                causes.join("; also ")
            )
        }
    })
}
