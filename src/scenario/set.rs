//! A set of table rows in one machine word.

use std::{
    marker::PhantomData,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

/// An enum with at most 64 variants, each a row of a table.
pub trait Row: Copy {
    fn index(self) -> usize;
    fn at(index: usize) -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<T>(u64, PhantomData<T>);

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: Row> Set<T> {
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    #[inline]
    pub fn of(members: &[T]) -> Self {
        members.iter().copied().collect()
    }

    #[inline]
    pub fn has(self, member: T) -> bool {
        self.0 >> member.index() & 1 == 1
    }

    #[inline]
    pub fn has_any(self, members: &[T]) -> bool {
        !(self & Self::of(members)).is_empty()
    }

    #[inline]
    pub fn has_all(self, members: &[T]) -> bool {
        (Self::of(members) - self).is_empty()
    }

    #[inline]
    pub fn add(&mut self, member: T) {
        self.add_if(true, member);
    }

    #[inline]
    pub fn add_if(&mut self, condition: bool, member: T) {
        self.0 |= u64::from(condition) << member.index();
    }

    #[inline]
    pub fn remove(&mut self, member: T) {
        self.0 &= !(1 << member.index());
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in table order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let index = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(T::at(index))
        })
    }
}

impl<T: Row> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()), PhantomData)
    }
}

impl<T> BitOr for Set<T> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<T> BitOrAssign for Set<T> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<T> BitAnd for Set<T> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }
}

impl<T> Sub for Set<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }
}
