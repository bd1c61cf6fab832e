//! A set of whole keys: one set of fields for each scope.

use std::ops::{BitOr, BitOrAssign, Sub};

use strum::EnumCount;

use super::{
    field::Fields,
    key::{Key, Scope},
};

/// A key's part is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeySet([Fields; Scope::COUNT]);

impl KeySet {
    #[inline(always)]
    pub fn has(&self, key: impl Into<Key>) -> bool {
        let key = key.into();
        self.of(key.scope).contains(key.field)
    }

    pub fn of(&self, scope: impl Into<Scope>) -> Fields {
        self.0[scope.into() as usize]
    }

    /// Whether both bodies have all of these fields.
    pub fn both_have(&self, fields: impl Into<Fields>) -> bool {
        (self.of(Scope::A) & self.of(Scope::B)).is_superset(fields.into())
    }

    /// The fields that any body has.
    pub fn body_fields(&self) -> Fields {
        self.of(Scope::A) | self.of(Scope::B)
    }

    pub fn fields(&self) -> Fields {
        self.body_fields() | self.of(Scope::Scenario)
    }

    /// With the keys that its stand-ins give values to.
    pub fn with_derived(self) -> Self {
        self | self.iter().filter_map(Key::stands_for).collect()
    }

    /// Returns whether the key is new.
    #[inline(always)]
    pub fn insert(&mut self, key: &Key) -> bool {
        self.0[key.scope as usize].insert(key.field)
    }

    pub fn remove(&mut self, key: Key) {
        self.0[key.scope as usize].remove(key.field);
    }

    pub fn overlaps(self, other: Self) -> bool {
        self - other != self
    }

    pub fn is_empty(&self) -> bool {
        self.fields().is_empty()
    }

    /// The keys in the order of [`Key::all`], which has none of a ball.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::all(self.fields()).filter(move |&key| self.has(key))
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut set = Self::default();
        keys.into_iter().for_each(|key| _ = set.insert(&key));
        set
    }
}

impl BitOr for KeySet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|scope| self.0[scope] | other.0[scope]))
    }
}

impl BitOrAssign for KeySet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for KeySet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|scope| self.0[scope] - other.0[scope]))
    }
}
