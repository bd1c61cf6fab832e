//! The words that a field can be set to, each with its meaning. The first is the default.

use collide::{Law, RoundBody, Split};

use crate::analysis::{
    Side,
    setup::{CorrectionMethod, NormalDirection},
    tracking::{impacts::ImpactKind, normal::NormalFrom},
};

pub struct Choices<T, const N: usize> {
    pub words: [&'static str; N],
    rows: [(&'static str, T); N],
}

pub const NORMAL_DIRECTIONS: Choices<NormalDirection, 2> =
    Choices::new([("a-to-b", NormalDirection::AToB), ("b-to-a", NormalDirection::BToA)]);

pub const LAWS: Choices<Law, 3> =
    Choices::new([("newton", Law::Newton), ("poisson", Law::Poisson), ("stronge", Law::Stronge)]);

pub const CORRECTION_METHODS: Choices<CorrectionMethod, 3> = Choices::new([
    ("projection", CorrectionMethod::Projection),
    ("baumgarte", CorrectionMethod::Baumgarte),
    ("none", CorrectionMethod::None),
]);

pub const SPLITS: Choices<Split, 2> =
    Choices::new([("equal", Split::Equal), ("mass", Split::Mass)]);

pub const ROUND_BODIES: Choices<RoundBody, 4> = Choices::new([
    ("sphere", RoundBody::Sphere),
    ("shell", RoundBody::Shell),
    ("disc", RoundBody::Disc),
    ("ring", RoundBody::Ring),
]);

pub const NORMAL_SOURCES: Choices<NormalFrom, 4> = Choices::new([
    ("impulse", NormalFrom::Impulse),
    ("given", NormalFrom::Given),
    ("gravity", NormalFrom::Gravity),
    ("centres", NormalFrom::Centres),
]);

pub const IMPACT_KINDS: Choices<ImpactKind, 4> = Choices::new([
    ("collision", ImpactKind::Collision),
    ("explosion", ImpactKind::Explosion),
    ("a-unmoved", ImpactKind::Unmoved(Side::A)),
    ("b-unmoved", ImpactKind::Unmoved(Side::B)),
]);

/// Makes one coefficient of the two bodies' own.
pub type CombineRule = fn(f64, f64) -> f64;

pub const COMBINE_RULES: Choices<CombineRule, 5> = Choices::new([
    ("min", f64::min),
    ("max", f64::max),
    ("mean", f64::midpoint),
    ("product", |a, b| a * b),
    ("geometric-mean", |a, b| (a * b).sqrt()),
]);

impl<T: Copy, const N: usize> Choices<T, N> {
    const fn new(rows: [(&'static str, T); N]) -> Self {
        let mut words = [""; N];
        let mut index = 0;
        while index < N {
            words[index] = rows[index].0;
            index += 1;
        }
        Self { words, rows }
    }

    pub fn meanings(&self) -> impl Iterator<Item = T> {
        self.rows.iter().map(|row| row.1)
    }

    pub fn word(&self, meaning: T) -> &'static str
    where
        T: PartialEq,
    {
        self.rows.iter().find(|row| row.1 == meaning).unwrap_or(&self.rows[0]).0
    }

    pub fn meaning(&self, word: Option<&str>) -> T {
        word.and_then(|word| self.rows.iter().find(|row| row.0 == word)).unwrap_or(&self.rows[0]).1
    }
}
