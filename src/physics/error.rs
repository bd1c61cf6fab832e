/// Why a value was refused, or an impact could not be resolved.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The mass is zero, negative or NaN.
    #[error("a mass must be above 0, but is {0:?}")]
    Mass(f64),
    /// A moment of inertia is zero, negative or NaN.
    #[error("a moment of inertia must be above 0, but is {0:?}")]
    Inertia(f64),
    /// The inertia tensor differs from its transpose by more than single-precision rounding.
    #[error("the inertia tensor is not symmetric")]
    AsymmetricTensor,
    /// The inertia tensor has a principal moment that is not positive.
    #[error("the inertia tensor is not positive definite")]
    IndefiniteTensor,
    /// The coefficient of restitution is out of range.
    #[error("restitution must be between 0 and 1, but is {0:?}")]
    Restitution(f64),
    /// The coefficient of friction is negative or not finite.
    #[error("friction must be 0 or more, but is {0:?}")]
    Friction(f64),
    /// The normal is the zero vector.
    #[error("the normal has no length, so it has no direction")]
    ZeroNormal,
    /// The depth or slop of an overlap is negative, or its factor is outside `0..=1`.
    #[error("an overlap needs a depth and a slop of 0 or more, and a factor between 0 and 1")]
    Overlap,
    /// The restitution threshold is NaN.
    #[error("the restitution threshold is not a number")]
    NanThreshold,
    /// The bias speed is NaN.
    #[error("the bias speed is not a number")]
    NanBias,
    /// Both masses are infinite.
    #[error("both bodies are immovable, so no impulse can change their motion")]
    BothImmovable,
    /// A bias speed was combined with a law that does not set the parting speed.
    #[error("a bias speed works only with Newton's law")]
    BiasNeedsNewton,
    /// A tangential restitution was combined with another law than Newton's, or with several points.
    #[error("a tangential restitution works only at one contact point, and with Newton's law")]
    TangentialNeedsOnePoint,
    /// The contact yields over 10¹² times more readily in one direction than in another.
    #[error(
        "an inertia is so small beside its mass and lever arm that rounding would decide the result"
    )]
    IllConditioned,
    /// The search for the impulse under Newton's law with friction found no root.
    #[error("no impulse was found that meets both Newton's law and the friction limit")]
    NoSolution,
    /// Following the slip under Poisson's or Stronge's law reached its limit of steps.
    #[error("the slip at the contact did not settle within the limit of steps")]
    StepLimit,
    /// A size of a shape is zero, negative or NaN.
    #[error("a shape's sizes must be above 0, but one is {0:?}")]
    ShapeSize(f64),
    /// The vertices do not go once round a convex polygon.
    #[error("the polygon is not convex")]
    NotConvex,
    /// A polygon's vertices lie on one line, or a hull's in one plane.
    #[error("the shape is flat")]
    FlatShape,
    /// A polygon or a hull has more than [`Shape::MAX_VERTICES`](crate::Shape::MAX_VERTICES).
    #[error("a shape can have at most {max} vertices, but has {0}", max = crate::Shape::MAX_VERTICES)]
    TooManyVertices(usize),
    /// One shape is 2D and the other 3D.
    #[error("one shape is 2D and the other is 3D")]
    MixedDimensions,
    /// 2D shapes do not stay in one plane that is parallel to the x–y plane.
    #[error("2D shapes must lie and move in the x–y plane, and turn only about z")]
    OutOfPlane,
    /// Both shapes are planes.
    #[error("two planes cannot collide")]
    TwoPlanes,
    /// A plane has a spin.
    #[error("a plane cannot spin")]
    SpinningPlane,
    /// The search for the first touch reached its limit of steps.
    #[error("the shapes spin past each other for longer than can be followed")]
    TouchSearchLimit,
    /// The rounding of the distances is over 10⁻⁴ of the smaller shape.
    #[error("a shape is so small beside the distances that rounding would decide where it is hit")]
    ShapeTooSmall,
    /// Poisson's or Stronge's law was asked for at several points, and differs from Newton's there.
    #[error(
        "Poisson's and Stronge's laws are defined for one contact point, and here there are several"
    )]
    LawNeedsOnePoint,
    /// Sharing the load among several points with friction in 3D reached its limit of steps.
    #[error("the load on the contact points did not settle within the limit of steps")]
    PatchNotConverged,
    /// Joining the bodies would change the spin of one whose inertia is infinite.
    #[error(
        "the bodies spin differently and nothing can change either spin, so they cannot be joined"
    )]
    FixedSpins,
    /// An input or a result is not a finite double.
    #[error("the numbers are beyond the range of double precision")]
    Overflow,
}
