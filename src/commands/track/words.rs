//! The words for the notes and errors of a track.

use crate::{
    analysis::{
        Side,
        tracking::{
            analysis::{TrackError, TrackNote, TrackOptions},
            normal::NormalFrom,
            segments::MIN_SAMPLES,
        },
    },
    value::{InputError, listed_briefly, significant},
};

/// A message lists this many times.
const MAX_TIMES: usize = 6;

fn times(times: &[f64]) -> String {
    let shown = times.iter().map(|time| significant(*time, 4.max(time.abs().log10() as usize + 3)));
    format!("t = {}", listed_briefly(shown, MAX_TIMES, "more times"))
}

pub fn unmoved(side: Side, has_mass: bool) -> String {
    let (own, other) = (side.letter(), side.other().letter());
    if has_mass {
        format!("{own}'s recoil is too small to give {other}'s mass; give both masses")
    } else {
        format!(
            "{own} is not seen to recoil, so it is taken to be immovable; if it is not, give both masses"
        )
    }
}

pub fn note(note: &TrackNote, options: &TrackOptions<'_>) -> String {
    match note {
        TrackNote::OtherJumps(at) => {
            let unlike = if options.rig.has_b { "the bodies do not meet and both recoil" } else { "the body is not seen to rebound by itself" };
            format!(
                "a velocity jumps at {}, but {unlike}, so that is taken for a push, a catch or an end stop; --at measures it all the same",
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
                if options.fit.window.is_some() { "widen --window" } else { "record at a higher rate" };
            format!(
                "the jump at {} has too few samples on a side, as a fit needs {MIN_SAMPLES} in free motion; {remedy}",
                times(at)
            )
        }
        TrackNote::Tangled(at) => format!(
            "at {} several blows or a glitch are too close together to be told apart; record at a higher rate", times(at)
        ),
        TrackNote::NoNormal(source, at) => format!(
            "the impulse at {} is further from {} than friction can turn it; give the normal of the surface with --normal",
            times(at),
            if *source == NormalFrom::Centres { "the line of centres" } else { "the vertical" }
        ),
        TrackNote::FacingSensors => "momentum shows that B's sensor counts in the other direction, so its positions are reversed".into(),
    }
}

pub fn error(error: TrackError, options: &TrackOptions<'_>) -> InputError {
    InputError::new(match error {
        TrackError::TooFewSamples(count) => format!(
            "there are too few samples, {count}; an impact needs {MIN_SAMPLES} on each side"
        ),
        TrackError::Overflow => return InputError::overflow(),
        TrackError::NothingAt { time, others } if others.is_empty() => {
            format!(
                "no velocity jumps near {}, or anywhere else; --plot shows the samples",
                times(&[time])
            )
        }
        TrackError::NothingAt { time, others } => {
            format!(
                "no velocity jumps near {}; give --at one of {}",
                times(&[time]),
                times(&others)
            )
        }
        TrackError::NoImpact { notes, noise } if notes.is_empty() => format!(
            "no impact was found: none stands out from the noise, which is about {} in a position, with {MIN_SAMPLES} or more samples on each side; --plot shows the samples",
            significant(noise, 2)
        ),
        TrackError::NoImpact { notes, .. } => {
            let causes: Vec<String> = notes.iter().rev().map(|one| note(one, options)).collect();
            let has_jumps = notes.iter().any(|one| matches!(one, TrackNote::OtherJumps(_)));
            let sensors = if options.rig.has_b && has_jumps {
                ". If B's sensor counts in the other direction, add --map pb=-NAME"
            } else {
                ""
            };
            format!(
                "no impact was measured: {}; --plot shows the samples{sensors}",
                causes.join("; also ")
            )
        }
    })
}
