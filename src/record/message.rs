//! Messages as the user sees them, with fields named as flags or as keys.

use collide::Error;

use super::{fields::key::Key, warning};
use crate::{
    analysis::Warning,
    value::{InputError, escape_controls},
};

impl InputError {
    /// The whole message, safe for a terminal.
    pub fn describe(&self, as_flags: bool) -> String {
        escape_controls(&name_fields(&self.text(as_flags), as_flags)).into_owned()
    }
}

impl Warning {
    pub fn describe(self, as_flags: bool) -> String {
        format!("{} [{}]", name_fields(warning::message(self), as_flags), self.code())
    }
}

impl From<Error> for InputError {
    fn from(error: Error) -> Self {
        let remedy = match error {
            Error::Inertia(_) => "leave it out, or write inf, for a body that does not turn",
            Error::AsymmetricTensor => "the entries across the diagonal must match",
            Error::IndefiniteTensor => "check the diagonal, and the signs of the other entries",
            Error::ZeroNormal => "give the direction from A to B, such as 1,0",
            Error::BothImmovable => "give `ma` or `mb` a finite mass",
            Error::BiasNeedsNewton => "set `law` to newton or `correction_method` to projection",
            Error::IllConditioned => "check `ia` and `ib`, or leave out the friction",
            Error::NoSolution | Error::StepLimit => {
                "try another `law`, or a less extreme `friction`"
            }
            Error::ShapeSize(_) => "give each size as a length without a sign",
            Error::NotConvex => {
                "list its corners in order round it, with no dent; split a concave body into convex ones"
            }
            Error::FlatShape => {
                "a polygon needs an area and a hull a volume, so use a rod or a thin box"
            }
            Error::TooManyVertices(_) => {
                "keep those near the contact and the outline, or use a ball or a capsule for a round body"
            }
            Error::TwoPlanes => "give `shape_a` or `shape_b` a finite shape, such as box 2x1",
            Error::TouchSearchLimit => {
                "give `within`, or a shorter one, to say how far ahead to look"
            }
            Error::ShapeTooSmall => "start the bodies nearer to each other",
            Error::LawNeedsOnePoint => "set `law` to newton, or give one point in `contacts`",
            Error::PatchNotConverged => "change `friction` a little, or give fewer `contacts`",
            Error::FixedSpins => "give `ia` or `ib` a finite inertia",
            Error::Overflow => return Self::overflow(),
            _ => "correct that value",
        };
        Self::new(format!("{error}; {remedy}"))
    }
}

/// Shows each `` `field` `` in a message as `--field` or as `field`.
fn name_fields(text: &str, as_flags: bool) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`') {
        shown.push_str(before);
        rest = match after
            .split_once('`')
            .and_then(|(name, after)| Some((Key::named(name)?, name, after)))
        {
            Some((key, name, after)) => {
                shown.push_str(&if as_flags { key.flag() } else { name.to_owned() });
                after
            }
            None => {
                shown.push('`');
                after
            }
        };
    }
    shown + rest
}
