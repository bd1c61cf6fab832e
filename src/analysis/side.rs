//! Which body, and which of an impact's four velocities. Both index arrays.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    A,
    B,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Before,
    After,
}

pub const PHASES: [Phase; 2] = [Phase::Before, Phase::After];

/// A's value, then B's.
pub type Both<T> = [T; 2];

pub const SIDES: Both<Side> = [Side::A, Side::B];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VelocityId {
    Va,
    Vb,
    VaAfter,
    VbAfter,
}

/// In the order of every array of four velocities.
pub const VELOCITIES: [VelocityId; 4] =
    [VelocityId::Va, VelocityId::Vb, VelocityId::VaAfter, VelocityId::VbAfter];

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// The normal points from A to B, so A receives `−j·n` and B `+j·n`.
    pub fn sign(self) -> f64 {
        match self {
            Self::A => -1.0,
            Self::B => 1.0,
        }
    }

    pub fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }

    /// The first body of which this holds.
    pub fn find(holds: impl Fn(Self) -> bool) -> Option<Self> {
        SIDES.into_iter().find(|&side| holds(side))
    }

    pub fn before(self) -> VelocityId {
        match self {
            Self::A => VelocityId::Va,
            Self::B => VelocityId::Vb,
        }
    }

    pub fn after(self) -> VelocityId {
        match self {
            Self::A => VelocityId::VaAfter,
            Self::B => VelocityId::VbAfter,
        }
    }
}

impl VelocityId {
    pub fn side(self) -> Side {
        match self {
            Self::Va | Self::VaAfter => Side::A,
            Self::Vb | Self::VbAfter => Side::B,
        }
    }

    pub fn is_before(self) -> bool {
        matches!(self, Self::Va | Self::Vb)
    }
}

impl<T> Index<Side> for Both<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for Both<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl<T> Index<VelocityId> for [T; 4] {
    type Output = T;

    fn index(&self, id: VelocityId) -> &T {
        &self[id as usize]
    }
}

impl<T> IndexMut<VelocityId> for [T; 4] {
    fn index_mut(&mut self, id: VelocityId) -> &mut T {
        &mut self[id as usize]
    }
}
