//! Polynomials of degree 1 and 2 in the unknowns.
//!
//! A sum that cancels to rounding error becomes exactly zero. That is what tells a linear equation
//! from a quadratic one, and a new equation from a repeated one, at any scale.

use std::ops::{Add, Mul, Sub};

/// The constant 1, then up to twelve velocity components, a ratio of masses and an energy.
pub const TERMS: usize = 15;

const CANCELLED: f64 = 1e-12;

/// A discriminant that cancels to this share of its terms is that of a double root.
const TANGENT: f64 = 1e-14;

fn sum(first: f64, second: f64, tolerance: f64) -> f64 {
    let sum = first + second;
    if sum.abs() <= tolerance * first.abs() { 0.0 } else { sum }
}

/// `c₀ + Σ cᵢ xᵢ`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Affine(pub [f64; TERMS]);

impl Affine {
    pub fn constant(value: f64) -> Self {
        Self::unknown(0) * value
    }

    pub fn unknown(index: usize) -> Self {
        let mut form = Self::default();
        form.0[index] = 1.0;
        form
    }

    pub fn unknowns(&self) -> impl Iterator<Item = usize> {
        (1..TERMS).filter(|&index| self.0[index] != 0.0)
    }

    pub fn is_constant(&self) -> bool {
        self.unknowns().next().is_none()
    }

    /// The unknown that this equation is best solved for.
    pub fn pivot(&self) -> Option<usize> {
        self.unknowns().max_by(|&i, &j| self.0[i].abs().total_cmp(&self.0[j].abs()))
    }

    /// Removes the unknown `pivot` by means of `equation = 0`.
    pub fn eliminate(&mut self, pivot: usize, equation: &Self) {
        let weight = self.0[pivot];
        if weight != 0.0 {
            *self = *self - Self(equation.0.map(|term| term / equation.0[pivot])) * weight;
            self.0[pivot] = 0.0;
        }
    }

    /// `c₀`, and never −0.
    pub fn constant_term(&self) -> f64 {
        self.0[0] + 0.0
    }
}

impl Add for Affine {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        // Given velocities may differ in their last digits, and that difference is data.
        let tolerance = |index: usize| if index == 0 { 2.0 * f64::EPSILON } else { CANCELLED };
        Self(std::array::from_fn(|index| sum(self.0[index], other.0[index], tolerance(index))))
    }
}

impl Sub for Affine {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Affine {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|term| term * factor))
    }
}

/// `Σ cᵢⱼ xᵢ xⱼ` over `i ≤ j`, where `x₀ = 1`. Only the terms that are not zero are kept.
#[derive(Clone, Debug, Default)]
pub struct Quadric(Vec<((usize, usize), f64)>);

/// The roots of a quadratic, or the real part that a complex pair shares.
pub struct QuadraticRoots {
    pub unknown: usize,
    pub values: Vec<f64>,
    pub are_real: bool,
}

impl Quadric {
    /// The sum of the products of these pairs.
    pub fn of(products: impl IntoIterator<Item = (Affine, Affine)>) -> Self {
        let mut quadric = Self::default();
        for (first, second) in products {
            for i in (0..TERMS).filter(|&i| first.0[i] != 0.0) {
                for j in (0..TERMS).filter(|&j| second.0[j] != 0.0) {
                    quadric.add((i.min(j), i.max(j)), first.0[i] * second.0[j]);
                }
            }
        }
        quadric
    }

    fn add(&mut self, powers: (usize, usize), value: f64) {
        match self.0.iter().position(|term| term.0 == powers) {
            None => self.0.push((powers, value)),
            Some(index) => {
                let tolerance = if powers == (0, 0) { 2.0 * f64::EPSILON } else { CANCELLED };
                self.0[index].1 = sum(self.0[index].1, value, tolerance);
                if self.0[index].1 == 0.0 {
                    self.0.swap_remove(index);
                }
            }
        }
    }

    fn coefficient(&self, powers: (usize, usize)) -> f64 {
        self.0.iter().find(|term| term.0 == powers).map_or(0.0, |term| term.1)
    }

    /// The largest term of degree 2.
    fn leading(&self) -> Option<((usize, usize), f64)> {
        self.0
            .iter()
            .copied()
            .filter(|((i, _), _)| *i > 0)
            .max_by(|x, y| x.1.abs().total_cmp(&y.1.abs()))
    }

    /// The same polynomial, if it has no term of degree 2.
    pub fn as_affine(&self) -> Option<Affine> {
        let mut form = Affine::default();
        for &((i, j), value) in &self.0 {
            form.0[j] = (i == 0).then_some(value)?;
        }
        Some(form)
    }

    /// Subtracts the multiple of `other` that cancels its leading term here, as one subtracts
    /// two circles to get the line through their crossings.
    pub fn reduce_by(&mut self, other: &Self) {
        let Some((leading, size)) = other.leading() else { return };
        let weight = self.coefficient(leading) / size;
        if weight != 0.0 {
            for &(powers, value) in other.0.iter() {
                self.add(powers, -weight * value);
            }
        }
    }

    /// The roots, if there is just one unknown.
    pub fn roots(&self) -> Option<QuadraticRoots> {
        let ((unknown, _), a) = self.leading()?;
        if self.0.iter().any(|&((i, j), _)| (i != 0 && i != unknown) || (j != 0 && j != unknown)) {
            return None;
        }
        let half_b = self.coefficient((0, unknown)) / a / 2.0;
        let c = self.coefficient((0, 0)) / a;
        let discriminant = sum(half_b * half_b, -c, TANGENT);
        let larger = -(half_b + discriminant.sqrt().copysign(half_b));
        let values = if discriminant > 0.0 { vec![larger, c / larger] } else { vec![-half_b] };
        Some(QuadraticRoots { unknown, values, are_real: discriminant >= 0.0 })
    }

    /// The indices of each term's two factors, and its coefficient.
    pub fn terms(&self) -> &[((usize, usize), f64)] {
        &self.0
    }

    pub fn largest_coefficient(&self) -> f64 {
        self.0.iter().map(|term| term.1.abs()).fold(0.0, f64::max)
    }
}
