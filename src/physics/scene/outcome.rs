//! What a run of a scene tells.

use super::description::Pair;
use crate::physics::{
    error::Error,
    vector::{Normal, Vector},
};

/// One collision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// In s from the start.
    pub time: f64,
    /// What collides.
    pub pair: Pair,
    /// Where the surfaces touch, in m.
    pub point: Vector,
    /// From A to B.
    pub normal: Normal,
    /// `(v_B − v_A) · n` beforehand, in m/s: negative.
    pub closing_speed: f64,
    /// On B along the normal, in N·s. Redundant contacts of a joint collision can share their load
    /// in many ways, of which this is one.
    pub impulse: f64,
    /// On B along the surface, in N·s.
    pub friction_impulse: Vector,
    /// A's and B's afterwards, in m/s.
    pub velocities: [Vector; 2],
    /// A's and B's afterwards, in rad/s.
    pub spins: [Vector; 2],
    /// Whether it rests on [`Conventions::simultaneous`].
    pub is_simultaneous: bool,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// `until` is reached.
    Time,
    /// There is no `until`, and nothing will collide again.
    Parted,
    /// Likewise, and every ball stays where it is.
    Rest,
    /// `max_collisions` is reached.
    Count,
    /// These two stay in a contact that impacts cannot describe.
    Contact(Pair, PersistentContact),
}

/// What it would take forces to describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PersistentContact {
    /// Gravity presses a ball on a ball.
    Pressing,
    /// A ball slips or accelerates along a rough wall.
    Sliding,
    /// Immovable bodies meet, or crush a ball between them.
    Crushing,
    /// Approaches that are too slow to bounce keep coming.
    Chattering,
}

/// The choices that rigid bodies leave open, and that a run has had to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conventions {
    /// A ball was in several collisions at once. They were solved together, without friction.
    pub simultaneous: bool,
    /// An approach was too slow to follow. It ended without a bounce, and was not counted.
    pub settled: bool,
    /// Such an approach had crossed a real gap. So the scene only ever slows down, and the time at
    /// which it was stopped means nothing.
    pub faded: bool,
    /// A slight overlap at the start was taken for a touch.
    pub overlapped: bool,
}

/// Why a scene was refused, or could not be run to its end.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// At the start these two overlap by this depth, which is over 0.1% of their radii.
    #[error("{0} overlap by {1} at the start")]
    Overlap(Pair, f64),
    /// `pairs` has an index that the scene lacks, or a ball with itself.
    #[error("{0} are not a pair of this scene")]
    NoSuchPair(Pair),
    /// The scene is not 1D, 2D or 3D, or has a vector that reaches out of its dimensions.
    #[error("a scene has 1, 2 or 3 dimensions, and its vectors lie in them")]
    Dimensions,
    /// A radius or `until` is negative or not finite.
    #[error("a radius or a time must be finite and 0 or more, but is {0:?}")]
    RadiusOrTime(f64),
    /// The largest length, speed or acceleration is outside 10⁻⁶⁰ to 10⁶⁰, and not 0.
    #[error("the lengths or the speeds are beyond the range of 1e-60 to 1e60")]
    Range,
    /// Solving the contacts of one joint collision reached its limit of work.
    #[error("{0} contacts act together, which is too many to solve")]
    TooManyContacts(usize),
    /// An impact could not be resolved.
    #[error(transparent)]
    Impact(#[from] Error),
}
