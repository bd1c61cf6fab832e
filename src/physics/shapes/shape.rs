//! The shapes, and their inertia.

use std::ops::RangeInclusive;

use nalgebra::{Matrix3, Rotation3};

use super::{TOLERANCE, hull, moments, polygon, polytope::Polytope};
use crate::physics::{
    body::Mass,
    error::Error,
    inertia::{Inertia, RoundBody},
    vector::{Vector, is_finite, length, mean},
};

/// Outside these sizes, in m, products of several lengths leave the range of a double.
const SIZES: RangeInclusive<f64> = 1e-40..=1e40;

/// Whether a shape is a figure in the x–y plane, or a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeDimension {
    /// It moves in the x–y plane, and turns about z.
    Two,
    /// It moves and turns freely.
    Three,
}

impl ShapeDimension {
    /// The sizes of a block that is this long, and has no thickness.
    fn segment(self, length: f64) -> Vec<f64> {
        match self {
            Self::Two => vec![length, 0.0],
            Self::Three => vec![length, 0.0, 0.0],
        }
    }
}

/// A uniform convex body in its own axes, with its centroid at the origin. Lengths are in m.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(super) core: Polytope,
    radius: f64,
    extent: f64,
    dimension: Option<ShapeDimension>,
    gyration: Gyration,
}

/// The inertia for a mass of 1.
#[derive(Clone, Debug, PartialEq)]
enum Gyration {
    /// A point or a plane, which no impulse turns.
    None,
    Scalar(f64),
    /// About any axis across a rod in 3D.
    Across(f64),
    Tensor(Matrix3<f64>),
}

impl Shape {
    /// The most vertices that a polygon or a hull may be given.
    pub const MAX_VERTICES: usize = 64;

    /// The half-space `y ≤ 0`, in either dimension.
    pub fn plane() -> Self {
        Self::new(None, Polytope::half_space(), 0.0, Gyration::None)
    }

    /// A particle.
    pub fn point(dimension: ShapeDimension) -> Self {
        Self::new(Some(dimension), Polytope::block(&dimension.segment(0.0)), 0.0, Gyration::None)
    }

    /// A solid ball, or in 2D a disc.
    ///
    /// # Errors
    ///
    /// [`Error::ShapeSize`] if the radius is not above 0, and [`Error::Overflow`] if it is outside
    /// 1e-40 to 1e40. The same holds for every size of every shape.
    pub fn ball(dimension: ShapeDimension, radius: f64) -> Result<Self, Error> {
        check(&[radius])?;
        let body =
            if dimension == ShapeDimension::Two { RoundBody::Disc } else { RoundBody::Sphere };
        let gyration = Gyration::Scalar(body.moment(1.0, radius));
        Ok(Self::new(Some(dimension), Polytope::block(&dimension.segment(0.0)), radius, gyration))
    }

    /// A box in 2D, with its full sizes along x and y.
    ///
    /// # Errors
    ///
    /// Those of [`Shape::ball`].
    pub fn rectangle(sizes: [f64; 2]) -> Result<Self, Error> {
        check(&sizes)?;
        let gyration = Gyration::Scalar(moments::of_block(&sizes).m33);
        Ok(Self::new(Some(ShapeDimension::Two), Polytope::block(&sizes), 0.0, gyration))
    }

    /// A box in 3D, with its full sizes along x, y and z.
    ///
    /// # Errors
    ///
    /// Those of [`Shape::ball`].
    pub fn cuboid(sizes: [f64; 3]) -> Result<Self, Error> {
        check(&sizes)?;
        let gyration = Gyration::Tensor(moments::of_block(&sizes));
        Ok(Self::new(Some(ShapeDimension::Three), Polytope::block(&sizes), 0.0, gyration))
    }

    /// A capsule along x, whose round ends have their centres `length` apart.
    ///
    /// # Errors
    ///
    /// Those of [`Shape::ball`].
    pub fn capsule(dimension: ShapeDimension, length: f64, radius: f64) -> Result<Self, Error> {
        check(&[length, radius])?;
        let gyration = match dimension {
            ShapeDimension::Two => Gyration::Scalar(moments::of_flat_capsule(length, radius)),
            ShapeDimension::Three => Gyration::Tensor(moments::of_capsule(length, radius)),
        };
        Ok(Self::new(
            Some(dimension),
            Polytope::block(&dimension.segment(length)),
            radius,
            gyration,
        ))
    }

    /// A rod along x, with no thickness. Nothing turns it about its own axis.
    ///
    /// # Errors
    ///
    /// Those of [`Shape::ball`].
    pub fn rod(dimension: ShapeDimension, length: f64) -> Result<Self, Error> {
        check(&[length])?;
        let moment = moments::of_block(&[length]).m33;
        let gyration = match dimension {
            ShapeDimension::Two => Gyration::Scalar(moment),
            ShapeDimension::Three => Gyration::Across(moment),
        };
        Ok(Self::new(Some(dimension), Polytope::block(&dimension.segment(length)), 0.0, gyration))
    }

    /// A convex polygon in 2D, from its vertices in order, either way round.
    ///
    /// # Errors
    ///
    /// [`Error::NotConvex`], and those of [`Shape::hull`].
    pub fn polygon(vertices: &[[f64; 2]]) -> Result<Self, Error> {
        let (points, tolerance) = centred(vertices.iter().map(|&[x, y]| Vector::new(x, y, 0.0)))?;
        let (core, inertia) = polygon::build(&points, tolerance)?;
        Ok(Self::new(Some(ShapeDimension::Two), core, 0.0, Gyration::Scalar(inertia.m33)))
    }

    /// The convex hull of points in 3D, in any order. Points inside it are allowed.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyVertices`], [`Error::FlatShape`], or [`Error::Overflow`] for a size outside
    /// 1e-40 to 1e40.
    pub fn hull(points: &[[f64; 3]]) -> Result<Self, Error> {
        let (points, tolerance) = centred(points.iter().map(|&point| point.into()))?;
        let (core, inertia) = hull::build(&points, tolerance)?;
        Ok(Self::new(Some(ShapeDimension::Three), core, 0.0, Gyration::Tensor(inertia)))
    }

    fn new(
        dimension: Option<ShapeDimension>,
        core: Polytope,
        radius: f64,
        gyration: Gyration,
    ) -> Self {
        let extent = radius + core.vertices.iter().map(length).fold(0.0, f64::max);
        Self { core, radius, extent, dimension, gyration }
    }

    /// `None` for a plane, which suits either.
    pub fn dimension(&self) -> Option<ShapeDimension> {
        self.dimension
    }

    /// Whether it is a half-space.
    pub fn is_plane(&self) -> bool {
        self.dimension.is_none()
    }

    /// The shape is all that lies within [`radius`](Self::radius) of the hull of these points.
    /// A ball has one, and a plane none.
    pub fn vertices(&self) -> &[Vector] {
        &self.core.vertices
    }

    /// Of a ball or a capsule; 0 for the others.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// How far it reaches from its centroid; 0 for a plane.
    pub fn extent(&self) -> f64 {
        self.extent
    }

    /// In 3D, the pairs of vertices that an edge joins.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.core.edges.iter().map(|edge| edge.ends)
    }

    /// The inertia in world axes of a body of this shape that is turned by `rotation`. It is
    /// infinite for an infinite mass, a point and a plane, as no impulse turns them. To
    /// [`weld`](crate::weld) a point, give it [`Inertia::POINT`] instead.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] or [`Error::IllConditioned`] if a double cannot hold it.
    pub fn inertia(&self, mass: Mass, rotation: &Rotation3<f64>) -> Result<Inertia, Error> {
        let times_mass = |moment: f64| {
            Some(moment * mass.get()).filter(|moment| moment.is_normal()).ok_or(Error::Overflow)
        };
        match &self.gyration {
            _ if mass.is_infinite() => Ok(Inertia::INFINITE),
            Gyration::None => Ok(Inertia::INFINITE),
            Gyration::Scalar(moment) => Inertia::scalar(times_mass(*moment)?),
            Gyration::Across(moment) => {
                Ok(Inertia::of_rod(times_mass(*moment)?, rotation * Vector::x()))
            }
            Gyration::Tensor(tensor) => {
                times_mass(tensor.trace())?;
                Inertia::tensor(tensor * mass.get())
                    .or(Err(Error::IllConditioned))?
                    .rotated(rotation)
            }
        }
    }
}

fn check(sizes: &[f64]) -> Result<(), Error> {
    match sizes.iter().find(|size| !SIZES.contains(size)) {
        Some(&size) if size > 0.0 => Err(Error::Overflow),
        Some(&size) => Err(Error::ShapeSize(size)),
        None => Ok(()),
    }
}

/// The points about their mean, and the length that counts as zero among them.
fn centred(points: impl ExactSizeIterator<Item = Vector>) -> Result<(Vec<Vector>, f64), Error> {
    if points.len() > Shape::MAX_VERTICES {
        return Err(Error::TooManyVertices(points.len()));
    }
    let mut points: Vec<Vector> = points.collect();
    let middle = mean(&points).ok_or(Error::FlatShape)?;
    if !is_finite(&middle) {
        return Err(Error::Overflow);
    }
    points.iter_mut().for_each(|point| *point -= middle);
    match points.iter().map(length).fold(0.0, f64::max) {
        0.0 => Err(Error::FlatShape),
        size => check(&[size]).map(|()| (points, TOLERANCE * size)),
    }
}
