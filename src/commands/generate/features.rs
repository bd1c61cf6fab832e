//! What a set of scenarios includes.

use enumset::{EnumSet, EnumSetType};

#[derive(Debug, EnumSetType, clap::ValueEnum)]
pub enum Feature {
    Friction,
    Spin,
    Walls,
    Overlap,
    MovingWalls,
    Tensors,
    EdgeCases,
    Rolling,
    Shapes,
    Apart,
}

pub type Features = EnumSet<Feature>;

impl Feature {
    /// This one, and those that it makes no sense without.
    pub fn with_needed(self) -> Features {
        match self {
            Self::MovingWalls => self | Self::Walls,
            Self::Tensors => self | Self::Spin,
            Self::Rolling => self | Self::Friction,
            _ => self.into(),
        }
    }

    pub fn fewest_dimensions(self) -> usize {
        match self {
            Self::Tensors => 3,
            Self::Friction | Self::Spin | Self::Rolling | Self::Shapes => 2,
            _ => 1,
        }
    }
}

/// With `edge-cases`, each scenario is one of these.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    None,
    Plastic,
    Elastic,
    Slow,
    Resting,
    NormalOnAxis,
    MassRatio,
    CommonVelocity,
}

impl Edge {
    pub const ALL: [Self; 9] = {
        use Edge::*;
        [None, Plastic, Elastic, Slow, Slow, Resting, NormalOnAxis, MassRatio, CommonVelocity]
    };
}
